import numpy as np

from tdauc.estimand.cohort import TARGET, Cohort
from tdauc.estimand.sampling.subjects import Subjects
from tdauc.messages import Message
from tdauc.numeric import Array


class TwoSamples(Subjects):
    """The cases and the controls as separate samples, which gives DeLong's variance."""

    method = "DeLong's method"
    allows_for_group_sizes = True

    def samples(self, cohort: Cohort, derivative: Array) -> list[Array]:
        is_case = cohort.ending == TARGET
        return [derivative[is_case], derivative[~is_case]]

    def lacks(self, cohort: Cohort) -> Message | None:
        cases = np.count_nonzero(cohort.ending == TARGET)
        return Message("too-few-for-delong") if min(cases, cohort.size - cases) < 2 else None
