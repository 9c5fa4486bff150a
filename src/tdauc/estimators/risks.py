"""Measures of predicted risks beyond the Brier score: calibration and net benefit."""

from typing import Any, Unpack

from tdauc.estimand.measures.calibration import OBSERVED_EXPECTED
from tdauc.estimand.measures.net_benefit import NET_BENEFIT
from tdauc.estimand.measures.scaled_brier import SCALED_BRIER
from tdauc.estimand.reading import CohortOptions, check_options, read_request
from tdauc.estimators import OnEngine, estimate
from tdauc.estimators.finishing import calibration_of, net_benefit_of
from tdauc.results.auc import GridResult
from tdauc.results.calibration import Calibration
from tdauc.results.points import NetBenefit


class Risks(OnEngine):
    def calibration(
        self,
        time: Any,
        status: Any,
        risk: Any,
        horizons: Any,
        *,
        knots: int = 3,
        groups: int = 10,
        boundary: str = "strict",
        undefined: str = "raise",
        **options: Unpack[CohortOptions],
    ) -> Calibration:
        """Whether predicted risks are right: on average, in their spread, and at each level of risk.

        The result has observed/expected, the intercept, the slope, a smooth curve with its distances from
        the diagonal, and groups. A part that has no solution is NaN, and its `reasons` say why.
        `risk` is as for `brier`, and the other arguments are those of `auc`.

        Args:
            time: The observed time.
            status: The censored code or a cause.
            risk: The predicted probability of the target event by each horizon.
            horizons: One horizon, or several.
            knots: How many knots the curve's spline has, from 3 to 7.
            groups: How many quantile groups of the risk to make.

        Examples:
            >>> c = tdauc.calibration("time", "death", "risk", 1825, data=tdauc.datasets.pbc())
            >>> round(c.observed_expected.estimate, 3), round(c.slope.estimate, 3)
            (0.985, 1.435)
        """
        check_options("calibration", options, CohortOptions)
        request = read_request(
            time,
            status,
            risk,
            horizons,
            exact=self.exact,
            measure=OBSERVED_EXPECTED,
            boundary=boundary,
            **options,
        )
        return calibration_of(request, undefined, knots=knots, groups=groups)

    def net_benefit(
        self,
        time: Any,
        status: Any,
        risk: Any,
        horizon: Any,
        thresholds: Any = None,
        *,
        boundary: str = "strict",
        undefined: str = "raise",
        **options: Unpack[CohortOptions],
    ) -> NetBenefit:
        """What treating those with a risk above p gains: (Σ a·I(R > p) − p/(1 − p) · Σ b·I(R > p)) / N.

        It is in true positives for each subject. `thresholds` are the p, from 0 up to but not including 1,
        and default to 0.01, 0.02, …, 0.99. There is one horizon. The other arguments are those of `brier`.

        Examples:
            >>> cohort = [1, 2, 4, 5], [1, 1, 0, 0], [0.8, 0.1, 0.4, 0.1]
            >>> print(tdauc.exact.net_benefit(*cohort, 3, 0.2).estimate)
            3/16
        """
        check_options("net_benefit", options, CohortOptions)
        request = read_request(
            time, status, risk, horizon, exact=self.exact, measure=NET_BENEFIT, boundary=boundary, **options
        )
        return net_benefit_of(request, undefined, thresholds=thresholds)

    def scaled_brier(
        self,
        time: Any,
        status: Any,
        risk: Any,
        horizons: Any,
        *,
        boundary: str = "strict",
        undefined: str = "raise",
        **options: Unpack[CohortOptions],
    ) -> GridResult:
        """1 − Brier / Brier of the observed risk given to everyone, with its uncertainty. Higher is better.

        The arguments are those of `brier`.

        Examples:
            >>> print(tdauc.exact.scaled_brier([1, 3], [1, 0], [0.8, 0.4], 2).estimate)
            3/5
        """
        check_options("scaled_brier", options, CohortOptions)
        request = read_request(
            time, status, risk, horizons, exact=self.exact, measure=SCALED_BRIER, boundary=boundary, **options
        )
        return GridResult(estimate(request, undefined))
