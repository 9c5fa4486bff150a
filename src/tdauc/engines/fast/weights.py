"""Each subject's case weight a and control weight b at a horizon."""

from tdauc.engines.fast.censoring import Fit
from tdauc.engines.fast.imputation import imputed_chances
from tdauc.estimand.cohort import COMPETING, TARGET
from tdauc.estimand.numbers import Array


def roles(fit: Fit, k: int) -> tuple[Array, Array]:
    """Who is a case and who a control, in time order."""
    request, timeline, cut = fit.request, fit.timeline, fit.cuts[k]
    is_case = timeline.ending == TARGET
    is_control = (timeline.ending == COMPETING) & request.estimand.competing_are_controls
    is_case[cut:], is_control[cut:] = False, True
    if request.cohort.occupies is not None:
        is_case[cut:] = request.cohort.occupies[k].take(timeline.order[cut:])
        is_control[cut:] = ~is_case[cut:]
    if (starts := request.ends if request.estimand.incident else request.starts) is not None:
        is_case[: timeline.before(starts[k : k + 1])[0]] = False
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
    if fit.request.estimand.censoring != "imputed":
        return split_weights(*role_weights(fit, k))
    is_case, is_control = roles(fit, k)
    case, control = imputed_chances(fit, k, is_case, is_control)
    return fit.timeline.weighted(is_case + case), fit.timeline.weighted(is_control + control)


def event_weights(fit: Fit, ending: int) -> Array:
    """w/G(Y−) for those with this ending, which is their weight at every horizon from then on."""
    return fit.timeline.weighted(fit.capped(fit.model.before_event) * (fit.timeline.ending == ending))


def weights(fit: Fit, k: int) -> tuple[Array, Array]:
    a, b = timeline_weights(fit, k)
    return fit.timeline.in_cohort_order(a * fit.timeline.unit), fit.timeline.in_cohort_order(
        b * fit.timeline.unit
    )
