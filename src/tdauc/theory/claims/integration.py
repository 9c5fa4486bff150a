"""Claims about the integrated AUC, proved on the exact engine's own arithmetic."""

from itertools import pairwise

import sympy

from tdauc import exact
from tdauc.engines.exact import integration
from tdauc.theory.derivation import Derivation, Step


def trapezoid_weights(size: int = 4) -> Derivation:
    """The weight that uniform integration gives to each of `size` horizons."""
    grid, values = sympy.symbols(f"h_1:{size + 1}", positive=True), sympy.symbols(f"A_1:{size + 1}")
    weights = integration.trapezoid_weights(grid)
    length, h = grid[-1] - grid[0], sympy.Symbol("h")
    area = sum(
        sympy.cancel(
            sympy.integrate((low * (right - h) + high * (h - left)), (h, left, right)) / (right - left)
        )
        for (left, right), (low, high) in zip(pairwise(grid), pairwise(values), strict=True)
    )
    # An end has only one neighbour, and stands in for the other itself.
    padded = [grid[0], *grid, grid[-1]]
    spans = [after - before for before, after in zip(padded, padded[2:], strict=False)]
    return Derivation(
        "The trapezoid's weights",
        "Under uniform weighting a horizon counts for half the span between its neighbours, as a share of "
        "the range. With three or more horizons the weights are therefore never all equal.",
        general=False,
        scope=f"A grid of {size} horizons, at any positions and with any AUC values.",
        steps=(
            *(
                Step(f"The engine's weight for horizon {k}.", f"q_{k}", weight, span / length / 2)
                for k, (weight, span) in enumerate(zip(weights, spans, strict=True), start=1)
            ),
            Step(
                "These weights give exactly the mean height of the straight lines through the points (h, A).",
                rf"\sum_k q_k A_k - \frac{{1}}{{h_{size} - h_1}} \int_{{h_1}}^{{h_{size}}} A(h)\,dh",
                sum(weight * value for weight, value in zip(weights, values, strict=True)) - area / length,
                sympy.Integer(0),
            ),
        ),
    )


def integral_bounds(size: int = 3) -> Derivation:
    """The integrated AUC over `size` horizons lies within the curve's range."""
    weights = sympy.symbols(f"q_1:{size + 1}", positive=True)
    gaps = sympy.symbols(f"d_1:{size + 1}", nonnegative=True)
    low, high, scale = sympy.symbols("L U c", positive=True)
    mean_gap = sum(weight * gap for weight, gap in zip(weights, gaps, strict=True)) / sum(weights)

    def integral(values: list[sympy.Expr], factor: sympy.Expr = 1) -> sympy.Expr:
        return exact.integrated_auc(range(1, size + 1), values, weighting=[factor * q for q in weights])

    above_low = [low + gap for gap in gaps]
    return Derivation(
        "The integrated AUC lies within the curve's range",
        "If L ≤ AUC(h) ≤ U at every horizon, then L ≤ iAUC ≤ U. The scale of the weights does not matter.",
        general=False,
        scope=f"{size} horizons, with any values and any positive weights q. Every weighting comes down to "
        "such weights, and a horizon of weight zero drops out.",
        steps=(
            Step(
                "Write each AUC as L + d, with d ≥ 0.",
                r"\mathrm{iAUC} - L",
                integral(above_low) - low,
                mean_gap,
                sign="nonnegative",
            ),
            Step(
                "Now write each as U − d instead.",
                r"U - \mathrm{iAUC}",
                high - integral([high - gap for gap in gaps]),
                mean_gap,
                sign="nonnegative",
            ),
            Step(
                "Multiply every weight by c.",
                r"\mathrm{iAUC}_{cq} - \mathrm{iAUC}_q",
                integral(above_low, scale) - integral(above_low),
                sympy.Integer(0),
            ),
        ),
    )
