"""Departures in the standard error."""

from functools import partial

from tdauc.departures.departure import entry

fault = partial(entry, kind="fault", targets=("se",))
convention = partial(fault, kind="convention")

DEPARTURES = (
    convention(
        "se-over-n-squared",
        "The variance is divided by n²",
        "the squared influence values are divided by n², not by n(n − 1)",
        "The two differ by a factor √(1 − 1/n) in the standard error, which vanishes as the cohort grows.",
        spread=lambda influence: sum(u * u for u in influence) / len(influence) ** 2,
    ),
    convention(
        "se-nelson-aalen",
        "The Nelson–Aalen form of the censoring term",
        "the censoring term is that of the Nelson–Aalen estimator",
        "The influence of a subject on G is taken from the cumulative hazard, not from the product, with "
        "tied events at risk. The two agree in large cohorts in which few subjects share a time.",
        censoring_term="nelson-aalen",
        on_paper=False,
    ),
    fault(
        "se-known-weights",
        "The weights are taken as known",
        "the uncertainty of G is ignored",
        "Estimating G from the same cohort lowers the variance of the AUC. Leaving that term out gives a "
        "standard error that stays too large however big the cohort, though often only slightly.",
        censoring_term=None,
    ),
    fault(
        "variance-for-se",
        "The variance is reported",
        "the square root is forgotten",
        "The result is the variance. The standard error is its square root.",
        report_variance=lambda variance: variance**2,
    ),
)
