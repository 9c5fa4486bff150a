"""The AUC of a whole population, to as many digits as are asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import mpmath

from tdauc.errors import UndefinedError
from tdauc.theory.parameters import Real, precise, precision, require_between
from tdauc.theory.scores import Score

Chances = Callable[[mpmath.mpf, mpmath.mpf], tuple[mpmath.mpf, mpmath.mpf]]
REFINEMENTS = 9


@dataclass(frozen=True)
class Truth:
    """What an estimator should approach as the sample grows.

    Results are mpmath numbers: `float(x)` shortens one, and `mpmath.nstr(x, 30)` shows it all.

    Attributes:
        score: The distribution of the score.
        chances: Maps a score and a horizon to the chances of being a case and of being a control.
    """

    score: Score
    chances: Chances

    def auc(self, horizon: Real, *, digits: int = 30) -> mpmath.mpf:
        """The chance that a random case outranks a random control, with half for a tie."""
        require_between("horizon", horizon, 0)
        with precision(digits):
            return self._auc(precise(horizon), digits)

    def integrated_auc(
        self,
        start: Real,
        stop: Real,
        *,
        weighting: Callable[[mpmath.mpf], mpmath.mpf] = lambda horizon: 1,
        digits: int = 30,
    ) -> mpmath.mpf:
        """The mean of AUC(h) from `start` to `stop`, with no grid error, under a smooth weighting w(h)."""
        require_between("start", start, 0)
        require_between("stop", stop, start)

        def integral(function: Callable[[mpmath.mpf], mpmath.mpf]) -> mpmath.mpf:
            def by_log_horizon(u: mpmath.mpf) -> mpmath.mpf:
                # The curve is far smoother in log h than in h.
                horizon = mpmath.exp(u)
                weight = weighting(horizon)
                if weight < 0:
                    raise UndefinedError("weighting-negative-at", horizon=float(horizon))
                with precision(digits):
                    return horizon * weight * function(horizon)

            limits = [mpmath.ln(precise(start)), mpmath.ln(precise(stop))]
            value, error = mpmath.quad(by_log_horizon, limits, method="gauss-legendre", error=True)
            if not error < value * mpmath.mpf(10) ** -digits:
                raise UndefinedError("weighting-too-rough", digits=digits)
            return value

        with precision(digits):
            total = integral(lambda horizon: 1)
            return integral(lambda horizon: self._auc(horizon, digits)) / total

    def _auc(self, horizon: mpmath.mpf, digits: int) -> mpmath.mpf:
        estimates = (self._pair_average(horizon, refinement) for refinement in range(REFINEMENTS))
        for coarse, fine in pairwise(estimates):
            if abs(fine - coarse) < mpmath.mpf(10) ** -digits:
                return fine
        raise UndefinedError("truth-not-settled", horizon=float(horizon), digits=digits)

    def _pair_average(self, horizon: mpmath.mpf, refinement: int) -> mpmath.mpf:
        concordant = cases_below = controls_below = mpmath.mpf(0)
        for scores, masses, credit in self.score.panels(refinement):
            chances = [self.chances(score, horizon) for score in scores]
            cases = [mass * case for mass, (case, _) in zip(masses, chances, strict=True)]
            controls = [mass * control for mass, (_, control) in zip(masses, chances, strict=True)]
            concordant += mpmath.fdot(cases, [controls_below + mpmath.fdot(row, controls) for row in credit])
            cases_below += mpmath.fsum(cases)
            controls_below += mpmath.fsum(controls)
        return concordant / (cases_below * controls_below)
