"""Calibration from its definitions, given each row's risk and weights. Nothing here calls tdauc."""

from functools import cached_property

import numpy as np

KNOT_PERCENTILES = {3: [10, 50, 90], 4: [5, 35, 65, 95], 5: [5, 27.5, 50, 72.5, 95]}


def logit(risk):
    return np.log(risk / (1 - risk))


def expit(x):
    return 1 / (1 + np.exp(-x))


def least_reaching(values, shares):
    """The least value with each share of the values at or below it, without repeats."""
    return np.unique(np.quantile(values, np.subtract(shares, 1e-12), method="inverted_cdf"))


def natural_spline(x, knots):
    """The basis in Hastie, Tibshirani and Friedman's form: cubic between the knots, and a line outside."""
    cubes = np.subtract.outer(x, knots).clip(0) ** 3
    d = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
    return np.column_stack([np.ones(len(x)), x, d[:, :-1] - d[:, -1:]])


class Calibrated:
    """`weight` is the sampling weight, in whole numbers. `case` and `control` are a and b."""

    def __init__(self, risk, weight, case, control, knots=3):
        self.risk, self.weight, self.case, self.control = risk, weight, case, control
        self.kept = (risk > 0) & (risk < 1)
        self.copies = np.repeat(risk, np.rint(weight).astype(int))
        self.kept_copies = self.copies[(self.copies > 0) & (self.copies < 1)]
        self.knots = logit(least_reaching(self.kept_copies, np.divide(KNOT_PERCENTILES[knots], 100)))
        self.x = logit(risk[self.kept])

    def regress(self, design, offset=0):
        """Newton's steps for the weighted logistic regression."""
        cases, everyone = self.case[self.kept], (self.case + self.control)[self.kept]
        coefficients = np.zeros(design.shape[1])
        for _ in range(50):
            p = expit(design @ coefficients + offset)
            information = design.T * (everyone * p * (1 - p)) @ design
            coefficients += (step := np.linalg.solve(information, (cases - everyone * p) @ design))
            if abs(step).max() < 1e-10:
                return coefficients
        raise AssertionError("the witness did not converge")

    @property
    def intercept(self):
        return self.regress(np.ones((len(self.x), 1)), self.x)[0]

    @property
    def slope(self):
        return self.regress(np.column_stack([np.ones(len(self.x)), self.x]))[1]

    @cached_property
    def coefficients(self):
        return self.regress(natural_spline(self.x, self.knots))

    def curve(self, risks):
        return expit(natural_spline(logit(np.array(risks)), self.knots) @ self.coefficients)

    @cached_property
    def distances(self):
        distance = abs(self.curve(self.kept_copies) - self.kept_copies)
        e50, e90 = np.quantile(distance, [0.5, 0.9], method="averaged_inverted_cdf")
        return {"ici": distance.mean(), "e50": e50, "e90": e90}

    def groups(self, count):
        """Each group's highest risk, its observed risk, and its mean predicted risk."""
        limits = least_reaching(self.copies, np.arange(1, count + 1) / count)
        group = np.searchsorted(limits, self.risk)
        a, b, weight, risk = (
            np.bincount(group, x) for x in (self.case, self.control, self.weight, self.weight * self.risk)
        )
        return limits, a / (a + b), risk / weight

    def net_benefit(self, thresholds, *, treat_all=False):
        return np.array(
            [(self.case - p / (1 - p) * self.control) @ ((self.risk > p) | treat_all) for p in thresholds]
        ) / np.sum(self.weight)
