"""What there is to know about a measure."""

from dataclasses import dataclass, field

type Cell = tuple[str, bool]  # "case" or "control", and whether the score is in the row's range


@dataclass(frozen=True, kw_only=True)
class Measure:
    name: str  # in `estimand.measure`, in JSON and after --measure
    module: str  # the one in each engine's `measures` that computes it
    estimator: str | None = None  # the function of tdauc that gives it from a table of subjects
    title: str
    key: str  # for its value in JSON
    label: str  # above its column
    axis: str  # beside a plot
    description: str  # completes "We estimated …"
    unweighted: Measure | None = None  # what it is called without weights, if it has a name of its own
    of_curves: Measure | None = None  # likewise, when it ranks by predicted curves

    takes_risks: bool = False  # probabilities of the event by the horizon, and not just any score
    pairs: bool = False  # it compares cases with controls, so it needs one of each
    divides_by_size: bool = False  # it is a mean over everyone, so the weights must add up to the cohort
    instant: bool = False  # its cases fail at τ, and not by τ
    pools: bool = False  # it joins the incident AUC's pairs over several event times
    counts: tuple[str, ...] = ("cases", "controls", "competing", "censored")  # those that print
    # Further figures that print: by their key, the heading and the module of each.
    beside: dict[str, tuple[str, str]] = field(default_factory=dict)
    cells: tuple[Cell, Cell] | None = None  # if it is the share of the first in the two together
    undefined: str | None = None  # the code of the reason, if its formula may have no value

    null: float | None = None  # its value for a score that tells nothing
    intervals: tuple[str, ...] = ("wald",)  # the default first; none if it has no standard error

    @property
    def at_events(self) -> bool:
        return self.instant or self.pools

    @property
    def default_boundary(self) -> str:
        return "inclusive" if self.at_events else "strict"
