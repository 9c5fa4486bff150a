"""What the exact engine asks of a censoring model."""

from collections.abc import Sequence
from fractions import Fraction

from tdauc.engines.exact.subjects import Subject, is_followed
from tdauc.estimand.request import Request
from tdauc.numeric import Number

type Chances = dict[int, tuple[Number, Number]]  # of being a case and a control, by the subject's place


class Model:
    def __init__(self, subjects: Sequence[Subject]) -> None:
        self.subjects = subjects

    def uncensored(self, subject: Subject, t: Number, just_before: bool) -> Number:
        """G(t), or G(t−)."""
        raise NotImplementedError

    def g(self, request: Request, subject: Subject, k: int) -> Number:
        """G(Y−) for a subject with an event by τ. For one still followed, G(τ), or G(τ−) if inclusive."""
        if is_followed(request, subject, k):
            return self.uncensored(subject, request.ends[k], request.estimand.inclusive)
        return self.uncensored(subject, subject.time, True)

    def chances(self, request: Request, k: int) -> Chances:
        """The roles that the model imputes to those who were censored too early."""
        return {}

    def number(self, value: Fraction | None) -> Number:
        """A Fraction in the kind of number that G is."""
        return value
