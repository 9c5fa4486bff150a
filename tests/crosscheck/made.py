"""Functions to check, made from the catalogue."""

from tdauc.crosscheck.inputs import Input
from tdauc.crosscheck.targets import TARGETS
from tdauc.departures import CATALOGUE

QUICK = {"examples": 0, "largest": 0}


def function_with(*names, contract=TARGETS["censored"]()):  # noqa: B008
    """A function that has exactly these departures."""
    model = tuple(CATALOGUE[name] for name in names)

    def binary(outcome, score, sample_weight=None):
        weight = None if sample_weight is None else tuple(sample_weight.tolist())
        given = Input((1,) * len(score), tuple(outcome.tolist()), (tuple(score.tolist()),), (1,), weight)
        return contract.predict(given, model)

    def cohort(time, status, score, horizon, **keywords):
        columns = tuple(map(tuple, score.reshape(len(time), -1).T.tolist()))
        horizons = tuple(horizon.tolist()) if contract.several_horizons else (horizon,)
        given = Input(tuple(time.tolist()), tuple(status.tolist()), columns, horizons, **keywords)
        return contract.predict(given, model)

    return binary if contract.target == "binary" else cohort


def names(report):
    return [finding.name for finding in report.findings]
