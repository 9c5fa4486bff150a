"""Estimators that need no follow-up times."""

from typing import Any

from tdauc.errors import UndefinedError
from tdauc.estimand.reading import read_binary_request, read_pairs
from tdauc.estimators import OnEngine, estimate
from tdauc.fitting.integral import plan_grid
from tdauc.fitting.statistic import engine_for
from tdauc.inputs.reader import Reader, read_amounts, without_symbols
from tdauc.numeric import Number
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
        pairs = read_pairs(cases, controls, case_weights, control_weights, exact=self.exact)
        return engine_for(self.exact).pairs.pair_average(*pairs)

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
            estimate(read_binary_request(outcome, score, sample_weight, data, exact=self.exact))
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
        grid, _ = read_amounts(horizons, "horizons", exact=self.exact)
        reader = Reader(exact=self.exact)
        reader.set_size(len(grid), "horizons")
        curve = reader.convert(reader.column(values, "values"), "values", missing_ok=True, symbolic=True)
        if (missing := curve != curve).any():
            raise UndefinedError("missing-auc", horizon=grid[missing.argmax()])
        plain = without_symbols(curve)
        reader.refuse((plain < 0) | (plain > 1), curve, "values", "not-an-auc")
        plan = plan_grid(engine := engine_for(self.exact), grid, weighting)
        mean = engine.influence.combine(engine.integration.shares(plan.weights), curve[plan.places])
        return mean if self.exact else float(mean)
