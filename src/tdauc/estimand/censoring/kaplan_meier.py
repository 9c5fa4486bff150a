from dataclasses import dataclass
from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.censoring.context import Context
from tdauc.estimand.censoring.model import Censoring
from tdauc.estimand.cohort import CENSORED, TARGET, Cohort
from tdauc.estimand.request import Request
from tdauc.estimand.status import check_competing, unlisted_causes
from tdauc.inputs.clocks import Clock, column_tolerance
from tdauc.inputs.reader import Reader


@dataclass(frozen=True, eq=False)
class KaplanMeier:
    """Weights from the reverse Kaplan–Meier curve: G(t) = Π (1 − censored at u / at risk at u), u ≤ t.

    An event tied with a censoring happens first, so it is not at risk of being censored then. The model
    assumes that censoring is independent of both the outcome and the score, within strata if there are any.

    Attributes:
        strata: A label for each subject, or the names of one or more columns. Each stratum gets its own
            curve.
        sample: `(time, status)` of another cohort to fit the curve on, with the same censored codes.
    """

    strata: Any = None
    sample: Any = None

    def read(self, context: Context) -> Request:
        if self.sample is None:
            return context.request.under(
                Curves(**({} if self.strata is None else context.strata(self.strata)))
            )
        if self.strata is not None:
            raise InputError("strata-and-sample", "KaplanMeier")
        return _with_sample(context, self.sample)


def _with_sample(context: Context, sample: Any) -> Request:
    if not isinstance(sample, tuple | list) or len(sample) != 2:
        raise InputError("sample-is-no-pair", "sample")
    request, _, coding, clock, tolerance, _ = context
    reader = Reader(exact=request.exact)
    column = reader.column(sample[0], "sample time")
    own = column_tolerance(column)
    time = clock.meet(reader.checked_amounts(column, "sample time"), own)
    clock = Clock(time, max(own, clock.tolerance), clock.slack).merged()
    labels, codes = reader.labels(sample[1], "sample status")
    check_competing(unlisted_causes(labels, codes, coding, "sample status"), coding, "sample status")
    ending = np.array([CENSORED if x in coding.censored else TARGET for x in labels], np.int8).take(codes)
    cohort = Cohort(clock.times, ending, score=clock.times)
    if (landmark := request.estimand.landmark) is not None:
        cohort = cohort.take(np.flatnonzero(clock.times > clock.at(landmark, np.min(tolerance))))
    if not cohort.size:
        raise InputError("empty-sample", "sample")
    return request.under(Curves(sample=cohort)).at(clock.meet(request.ends, tolerance), request.horizons)


class Curves(Censoring):
    name, module = "kaplan-meier", "kaplan_meier"
    inverse_weights, imputes, ignores_score = True, False, True

    @property
    def fitted_here(self) -> bool:
        return self.sample is None

    @property
    def may_be_off(self) -> bool:
        return self.sample is not None

    def describe(self) -> str:
        words = "inverse Kaplan–Meier weights"
        if self.sample is not None:
            return f"{words} from another sample of {self.sample.size:,}"
        return f"{words} within {self.given}" if self.given else words


ONE_CURVE = Curves()
