"""Estimators that need no follow-up times."""

from typing import Any

from tdauc.estimand.errors import UndefinedError
from tdauc.estimand.numbers import Number, show
from tdauc.estimand.reader import Reader, read_amounts, without_symbols
from tdauc.estimand.request import read_binary_request, read_pairs
from tdauc.estimators import OnEngine
from tdauc.results.auc import BinaryResult


class Plain(OnEngine):
    def pairwise_auc(
        self, cases: Any, controls: Any, case_weights: Any = None, control_weights: Any = None
    ) -> Number:
        """The weighted share of case–control pairs in which the case scores higher, with ½ for a tie.

        AUC = Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ) / (Σ a · Σ b).

        Args:
            cases: The cases' scores.
            controls: The controls' scores.
            case_weights: The weights a, which default to 1.
            control_weights: The weights b, which default to 1.

        Examples:
            >>> print(tdauc.exact.pairwise_auc([0.7, 0.5], [0.7, 0.4]))
            5/8
        """
        pairs = read_pairs(cases, controls, case_weights, control_weights, exact=self.engine.exact)
        return self.engine.pair_average(*pairs)

    def binary_auc(
        self, outcome: Any, score: Any, sample_weight: Any = None, *, data: Any = None
    ) -> BinaryResult:
        """The AUC for an outcome that is known for everyone. Without weights, its variance is DeLong's.

        Args:
            outcome: 1 or True for a case, and 0 or False for a control.
            score: A higher score means a higher risk. The direction is never guessed.
            sample_weight: How many people each subject stands for, as for `auc`.
            data: A data frame or dict, if the other arguments are column names.

        Examples:
            >>> tdauc.binary_auc([1, 1, 0, 0], [0.7, 0.5, 0.7, 0.4]).estimate
            0.625
        """
        return BinaryResult(
            self.engine, read_binary_request(outcome, score, sample_weight, data, exact=self.engine.exact)
        )

    def integrated_auc(self, horizons: Any, values: Any, weighting: Any = "uniform") -> Number:
        """∫ w·AUC / ∫ w, for a curve from anywhere. The grid need not be sorted or even.

        Args:
            horizons: The grid.
            values: The AUC at each horizon.
            weighting: As for a result's `integrate`, but not "events", which needs the cohort.

        Examples:
            >>> print(tdauc.exact.integrated_auc([1, 2, 4], [0.9, 0.8, 0.6]))
            3/4
        """
        from tdauc.results.integral import plan_grid

        grid, _ = read_amounts(horizons, "horizons", exact=self.engine.exact)
        reader = Reader(exact=self.engine.exact)
        reader.set_size(len(grid), "horizons")
        curve = reader.convert(reader.column(values, "values"), "values", missing_ok=True, symbolic=True)
        if (missing := curve != curve).any():
            raise UndefinedError(
                f"The AUC at horizon {show(grid[missing.argmax()])} is missing, so the integral is "
                "undefined. Choose a range in which it exists."
            )
        plain = without_symbols(curve)
        reader.refuse((plain < 0) | (plain > 1), curve, "values", "is not an AUC, which lies from 0 to 1")
        plan = plan_grid(self.engine, grid, weighting)
        assert plan.weights is not None
        mean = self.engine.combine(self.engine.shares(plan.weights), curve[plan.places])
        return mean if self.engine.exact else float(mean)
