"""Makes the result of any measure from a request, be it for subjects, a landmark or a transition."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.censoring.unweighted import Unweighted
from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.measures.brier import BRIER
from tdauc.estimand.measures.calibration import OBSERVED_EXPECTED
from tdauc.estimand.measures.concordance import CONCORDANCE
from tdauc.estimand.measures.measure import Measure
from tdauc.estimand.measures.net_benefit import NET_BENEFIT
from tdauc.estimand.measures.table import MEASURES
from tdauc.estimand.points import OUTER_KNOTS, Points
from tdauc.estimand.request import Request
from tdauc.estimators import estimate
from tdauc.inputs.reader import read_amounts, read_choice
from tdauc.numeric import Array
from tdauc.results.auc import AUCResult, BrierResult, ConcordanceResult, GridResult
from tdauc.results.calibration import Calibration
from tdauc.results.points import NetBenefit

THRESHOLDS = np.arange(1, 100) / 100


def calibration_of(request: Request, undefined: str, *, knots: Any = 3, groups: Any = 10) -> Calibration:
    if not isinstance(knots, int | np.integer) or knots not in OUTER_KNOTS:
        raise InputError("not-knots", "knots", value=knots, least=min(OUTER_KNOTS), most=max(OUTER_KNOTS))
    if not isinstance(groups, int | np.integer) or groups < 1:
        raise InputError("not-a-count", "groups", value=groups, least=1)
    return Calibration(estimate(request.with_options(knots=int(knots)), undefined), int(groups))


def read_thresholds(thresholds: Any, *, exact: bool) -> tuple[Array, bool]:
    grid, single = read_amounts(thresholds, "thresholds", exact=exact)
    if grid.max() >= 1:
        raise InputError("not-a-threshold", "thresholds", value=grid.max())
    return grid, single


def net_benefit_of(request: Request, undefined: str, *, thresholds: Any = None) -> NetBenefit:
    if len(request.ends) > 1:
        raise InputError("one-horizon", "horizon", count=len(request.ends))
    grid, single = read_thresholds(THRESHOLDS if thresholds is None else thresholds, exact=request.exact)
    return NetBenefit(
        estimate(request.at_points(0, Points("threshold", grid))._replace(single=single), undefined)
    )


def use_method(options: Any, method: Any) -> None:
    """Harrell's concordance is Uno's with no weights."""
    harrell = read_choice(method, "method", ("uno", "harrell")) == "harrell"
    if harrell and not isinstance(options.setdefault("censoring", Unweighted()), Unweighted):
        raise InputError("harrell-takes-no-weights", "censoring")


class Kind(NamedTuple):
    measure: Measure
    finish: Callable[..., Any]  # from the request, `undefined` and the measure's own options
    own_options: tuple[str, ...] = ()


def _plainly(measure: Measure, result: Any, *own_options: str) -> Kind:
    return Kind(measure, lambda request, undefined: result(estimate(request, undefined)), own_options)


KINDS = {name: _plainly(m, GridResult) for name, m in MEASURES.items() if m.estimator and not m.instant} | {
    AUC.name: _plainly(AUC, AUCResult),
    BRIER.name: _plainly(BRIER, BrierResult),
    CONCORDANCE.name: _plainly(CONCORDANCE, ConcordanceResult, "method"),
    "calibration": Kind(OBSERVED_EXPECTED, calibration_of, ("knots", "groups")),
    NET_BENEFIT.name: Kind(NET_BENEFIT, net_benefit_of, ("thresholds",)),
}
OWN_OPTIONS = tuple(name for kind in KINDS.values() for name in kind.own_options)


def choose(name: Any, boundary: Any, options: Any) -> tuple[dict[str, Any], Callable[[Request, str], Any]]:
    """For `measure=name`: the options with which to read the request, and what then makes the result."""
    kind, options = KINDS[read_choice(name, "measure", tuple(KINDS))], dict(options)
    own = {option: options.pop(option) for option in OWN_OPTIONS if option in options}
    if strays := [option for option in own if option not in kind.own_options]:
        raise InputError("not-this-measure", strays[0], measure=name)
    use_method(options, own.pop("method", "uno"))
    boundary = boundary or kind.measure.default_boundary
    options |= {"measure": kind.measure, "boundary": boundary}
    return options, lambda request, undefined: kind.finish(request, undefined, **own)
