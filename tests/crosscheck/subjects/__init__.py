"""Right and wrong AUC implementations to try the cross-checker on.

A model wrote them from the definitions alone, without sight of the checker, so the labels
"correct" and "faulty" are model-labelled. All aim at Kaplan-Meier weights and the strict boundary.
No fault is a legitimate convention, and each function's docstring names its fault.

FAULTY and CORRECT map a target to a list of functions, which take arrays and return a float:

    censored    f(time, status, score, horizon)    status 0 or 1
    binary      f(outcome, score, sample_weight=None)
    competing   f(time, status, score, horizon)    status 0, 1 (target) or 2; non-case controls
    integrated  f(time, status, score, horizons)   uniform trapezoid

Where the AUC is undefined, a correct function returns NaN or raises ValueError.
"""

import inspect

from . import (
    correct,
    faulty_binary,
    faulty_competing,
    faulty_integrated,
    faulty_programming,
    faulty_statistics,
)


def _functions_defined_in(*modules):
    return [
        function
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    ]


FAULTY = {
    "censored": _functions_defined_in(faulty_statistics, faulty_programming),
    "binary": _functions_defined_in(faulty_binary),
    "competing": _functions_defined_in(faulty_competing),
    "integrated": _functions_defined_in(faulty_integrated),
}

CORRECT = {
    "censored": [
        correct.double_loop,
        correct.weighted_midranks,
        correct.roc_trapezoid,
        correct.redistribute_to_the_right,
        correct.fenwick_tree,
        correct.matrix_product,
        correct.survival_jumps,
        correct.exact_fractions,
    ],
    "binary": [correct.binary],
    "competing": [correct.competing],
    "integrated": [correct.integrated],
}
