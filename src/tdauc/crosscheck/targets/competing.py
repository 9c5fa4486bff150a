"""`f(time, status, score, horizon)`, with status 2 for a competing event."""

from tdauc.crosscheck.targets.censored import Censored


class Competing(Censored):
    target = "competing"
    may_take = (*Censored.may_take, "cause")
    defined_by = ("boundary", "controls")
    competing = True
