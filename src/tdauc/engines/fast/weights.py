"""Each subject's case weight a and control weight b at a horizon."""

import numpy as np

from tdauc.engines.fast.arithmetic import sums_before
from tdauc.engines.fast.fit import Fit
from tdauc.estimand.cohort import COMPETING, TARGET
from tdauc.numeric import Array, greatest


def roles(fit: Fit, k: int) -> tuple[Array, Array]:
    """Who is a case and who a control, in time order."""
    request, timeline, cut = fit.request, fit.timeline, fit.cuts[k]
    is_case = timeline.ending == TARGET
    is_control = (timeline.ending == COMPETING) & request.estimand.competing_are_controls
    is_case[cut:], is_control[cut:] = False, True
    if request.cohort.occupies is not None:
        is_case[cut:] = request.cohort.occupies[k].take(timeline.order[cut:])
        is_control[cut:] = ~is_case[cut:]
    if request.starts is not None:
        is_case[: timeline.before(request.starts[k : k + 1])[0]] = False
    return is_case, is_control


def role_weights(fit: Fit, k: int) -> tuple[Array, Array]:
    """a + b, and who is a case, for the models under which nobody is in both groups."""
    is_case, is_control = roles(fit, k)
    weight = fit.timeline.weighted(fit.capped(fit.inverse(k)))
    weight *= is_case | is_control
    return weight, is_case


def split_weights(weight: Array, is_case: Array) -> tuple[Array, Array]:
    """a and b. The second takes the place of `weight`."""
    a = weight * is_case
    weight -= a
    return a, weight


def timeline_weights(fit: Fit, k: int) -> tuple[Array, Array]:
    """a and b in time order, in the timeline's unit of weight."""
    if not fit.request.censoring.imputes:
        return split_weights(*role_weights(fit, k))
    is_case, is_control = known = roles(fit, k)
    case, control = fit.model.chances(fit.request, k, fit.cuts[k], known)
    return fit.timeline.weighted(is_case + case), fit.timeline.weighted(is_control + control)


def weighted_sample(fit: Fit) -> tuple[Array, Array, Array]:
    """The scores, a and b, for a request whose rows share one horizon."""
    return fit.remember("sample", lambda: (fit.score(0), *timeline_weights(fit, 0)))


def group_totals(fit: Fit) -> Array:
    """A row of Σ a at each horizon, and one of Σ b."""
    return fit.by_horizon(lambda k: [group.sum() for group in timeline_weights(fit, k)]).T


def event_weights(fit: Fit, ending: int) -> Array:
    """w/G(Y−) for those with this ending, which is their weight at every horizon from then on."""
    return fit.timeline.weighted(fit.capped(fit.model.before_event) * (fit.timeline.ending == ending))


def up_to(cuts: Array, values: Array) -> Array:
    if len(cuts) == 1:
        return np.asarray(values[: cuts[0]].sum(keepdims=True))
    return sums_before(values[: greatest(cuts)]).take(cuts)


def weights(fit: Fit, k: int) -> tuple[Array, Array]:
    a, b = (fit.timeline.in_cohort_order(group * fit.timeline.unit) for group in timeline_weights(fit, k))
    return a, b
