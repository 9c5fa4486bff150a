"""Makes the result of a measure that has options of its own, from a request of any kind of cohort."""

from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.points import OUTER_KNOTS, Points
from tdauc.estimand.request import Request
from tdauc.estimators import estimate
from tdauc.inputs.reader import read_amounts
from tdauc.numeric import Array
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
