"""The chances that a subject who was censored too early is a case, or a control."""

from tdauc.engines.fast.censoring import Fit
from tdauc.estimand.numbers import Array


def imputed_chances(fit: Fit, k: int, is_case: Array, is_control: Array) -> tuple[Array, Array]:
    """The two chances in time order, with 0 for those whose role is known."""
    timeline, cohort = fit.timeline, fit.request.cohort
    if cohort.case_chance is not None and cohort.control_chance is not None:
        return timeline.sorted(cohort.case_chance[k]), timeline.sorted(cohort.control_chance[k])
    # Kaplan–Meier weights are Aalen–Johansen masses, so a chance is a share of the mass that lies ahead.
    model = fit.kaplan_meier
    mass = timeline.weighted(fit.inverse(k, model))
    per_mass = model.per_at_risk / model.before_event
    per_mass[fit.cuts[k] :] = 0
    return fit.strata.sum_after(mass * is_case) * per_mass, fit.strata.sum_after(mass * is_control) * per_mass
