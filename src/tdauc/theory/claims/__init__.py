"""Claims that sympy checks. Each is a function that returns its `Derivation`; `CLAIMS` lists them by name."""

from collections.abc import Callable

from tdauc.theory.claims.censoring import (
    complete_data_recovered,
    inverse_probability_weights,
    mixed_boundary_bias,
    non_case_mixture,
)
from tdauc.theory.claims.hazards import cumulative_incidence, hazard_against_risk
from tdauc.theory.claims.integration import integral_bounds, trapezoid_weights
from tdauc.theory.derivation import Derivation

CLAIMS: dict[str, Callable[[], Derivation]] = {
    claim.__name__: claim
    for claim in (
        inverse_probability_weights,
        mixed_boundary_bias,
        complete_data_recovered,
        non_case_mixture,
        cumulative_incidence,
        hazard_against_risk,
        trapezoid_weights,
        integral_bounds,
    )
}
