"""The four figures of a rule that calls the scores above a cut-off positive."""

from tdauc.estimand.measures.measure import Cell, Measure

TRUE_POSITIVE, FALSE_NEGATIVE = ("case", True), ("case", False)
FALSE_POSITIVE, TRUE_NEGATIVE = ("control", True), ("control", False)


def _share(title: str, label: str, right: Cell, wrong: Cell) -> Measure:
    return Measure(
        name=title.lower().replace(" ", "-"),
        module="share",
        title=title,
        key=title.lower().replace(" ", "_"),
        label=label,
        axis=title,
        description=f"the {title.lower()} of calling the scores above a cut-off positive",
        cells=(right, wrong),
        counts=(),
        intervals=("wilson", "logit", "wald"),
        undefined="nobody-known",
    )


SENSITIVITY = _share("Sensitivity", "Sensitivity", TRUE_POSITIVE, FALSE_NEGATIVE)
SPECIFICITY = _share("Specificity", "Specificity", TRUE_NEGATIVE, FALSE_POSITIVE)
PPV = _share("Positive predictive value", "PPV", TRUE_POSITIVE, FALSE_POSITIVE)
NPV = _share("Negative predictive value", "NPV", TRUE_NEGATIVE, FALSE_NEGATIVE)
