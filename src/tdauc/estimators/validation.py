"""`validate`: every measure of one or more models' predicted risks, from one reading of each."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Unpack

import numpy as np

from tdauc.errors import InputError, UndefinedError
from tdauc.estimand.measures.auc import AUC
from tdauc.estimand.measures.brier import BRIER
from tdauc.estimand.measures.calibration import OBSERVED_EXPECTED
from tdauc.estimand.measures.concordance import CONCORDANCE
from tdauc.estimand.measures.net_benefit import NET_BENEFIT
from tdauc.estimand.measures.scaled_brier import SCALED_BRIER
from tdauc.estimand.points import Points
from tdauc.estimand.reading import CohortOptions, check_options, read_request
from tdauc.estimand.request import CONTROLS, Request
from tdauc.estimators import OnEngine
from tdauc.estimators.finishing import calibration_of, read_thresholds
from tdauc.fitting.horizons import AtHorizons
from tdauc.fitting.statistic import read_only
from tdauc.inputs.reader import read_choice
from tdauc.numeric import Array
from tdauc.progress import progress
from tdauc.report.validation.assessment import Assessment, Baseline
from tdauc.report.validation.contents import Contents
from tdauc.report.validation.lines import RESERVED, Uncertainty
from tdauc.report.validation.validation import Validation
from tdauc.results.auc import AUCResult, BrierResult, ConcordanceResult, GridResult
from tdauc.results.points import NetBenefit

THRESHOLDS = (0.1, 0.2)


class _Remembering(AtHorizons):
    """The concordance's derivatives are most of a validation's work, and each contrast needs them again."""

    @cached_property
    def _derivatives(self) -> dict[int, Array]:
        return {}

    def derivative(self, k: int) -> Array:
        if k not in self._derivatives:
            self._derivatives[k] = read_only(super().derivative(k))
        return self._derivatives[k]


class Validating(OnEngine):
    def validate(
        self,
        time: Any,
        status: Any,
        models: Mapping[str, Any],
        horizons: Any,
        *,
        thresholds: Any = THRESHOLDS,
        knots: int = 3,
        groups: int = 10,
        unit: str | None = None,
        facts: Mapping[str, str] | None = None,
        standard_errors: bool = False,
        bootstrap: int | None = None,
        seed: int = 0,
        n_jobs: int | None = None,
        boundary: str = "strict",
        undefined: str = "nan",
        **options: Unpack[CohortOptions],
    ) -> Validation:
        """Discrimination, prediction error, calibration and net benefit, in one table and one report.

        The predictions must come from models that were fitted on other subjects. Later models are
        contrasted with the first.

        Args:
            time: The observed time.
            status: The censored code or a cause.
            models: Each model's name and its risks, as for `brier`: a column a horizon, or `Curves`.
            horizons: One horizon, or several.
            thresholds: The risks above which one would treat, for the net benefit.
            knots: As for `calibration`.
            groups: As for `calibration`.
            unit: The unit of time, such as "years".
            facts: Further lines to state, such as {"Data": "the 2019 cohort"}.
            standard_errors: Whether to compute them even where that takes a while.
            bootstrap: A number of replicates, for percentile intervals in place of the analytic ones.
            seed: The bootstrap's seed.
            n_jobs: The bootstrap's workers.
            boundary: As for `auc`. The concordance is always inclusive.
            undefined: "nan" gives the reason where a measure is undefined, and goes on. "raise" stops.
            **options: As for `auc`. `controls` defaults to "non-case", and bears only on the AUC and the
                concordance, since the other measures are over everyone.

        Raises:
            InputError: If the input cannot be used.
            UndefinedError: If nothing is defined at any horizon.

        Examples:
            >>> v = tdauc.validate("time", "death", {"mayo": "risk"}, 1825, data=tdauc.datasets.pbc())
            >>> round(v["mayo"].auc.estimate, 3), round(v["mayo"].calibration.slope.estimate, 2)
            (0.917, 1.43)
        """
        check_options("validate", options, CohortOptions)
        controls = read_choice(options.pop("controls", None) or "non-case", "controls", CONTROLS)
        strict = read_choice(undefined, "undefined", ("raise", "nan")) == "raise"
        points = Points("threshold", np.unique(read_thresholds(thresholds, exact=self.exact)[0]))
        requests = {}
        for name, risks in _read_models(models).items():
            try:
                requests[name] = read_request(
                    time,
                    status,
                    risks,
                    horizons,
                    exact=self.exact,
                    measure=BRIER,
                    boundary=boundary,
                    **options,
                )
            except InputError as error:
                if error.argument == "risk":
                    error.argument = argument_of(name)
                raise
        assessments = {
            name: _assess(request, controls, points, knots=knots, groups=groups)
            for name, request in progress(requests.items(), "Estimates")
        }
        brier = next(iter(assessments.values())).brier.statistic
        if np.isnan(brier.floats).all():
            brier.place(0)  # raises, with the reason
        uncertainty = Uncertainty(standard_errors, bootstrap, seed, n_jobs)
        contents = Contents(
            assessments, _baseline(brier.request, points), uncertainty, unit, dict(facts or {})
        )
        reasons = (cell.undefined for line in contents.lines for cell in line.cells)
        if strict and (reason := next(filter(None, reasons), None)):
            raise UndefinedError(reason)
        return Validation(contents)


def argument_of(model: str) -> str:
    """How an error names one model's risks."""
    return f"models[{model!r}]"


def _read_models(models: Any) -> dict[str, Any]:
    if not isinstance(models, Mapping) or not models:
        raise InputError("no-models", "models")
    named = {str(name): risks for name, risks in models.items()}
    if len(named) < len(models):
        raise InputError("same-model-names", "models")
    if taken := named.keys() & RESERVED:
        raise InputError("reserved-model-name", "models", name=min(taken))
    return named


def _assess(request: Request, controls: str, thresholds: Points, **curve: Any) -> Assessment:
    calibration = calibration_of(request.measuring(OBSERVED_EXPECTED), "nan", **curve)
    ask, ranked = calibration.statistic.ask, request.with_options(controls=controls)
    pooled = ranked.with_options(boundary="inclusive").measuring(CONCORDANCE)
    return Assessment(
        AUCResult(ask(ranked.measuring(AUC))),
        None if request.censoring.holds_horizons else ConcordanceResult(_Remembering(pooled.check_model())),
        BrierResult(ask(request)),
        GridResult(ask(request.measuring(SCALED_BRIER))),
        calibration,
        _net_benefits(calibration.statistic, thresholds),
    )


def _net_benefits(fitted: AtHorizons, thresholds: Points) -> tuple[NetBenefit, ...]:
    request = fitted.request.measuring(NET_BENEFIT)
    return tuple(NetBenefit(fitted.ask(request.at_points(k, thresholds))) for k in range(len(request.ends)))


def _baseline(request: Request, thresholds: Points) -> Baseline:
    """A risk of 1 for everyone treats all, and puts them in one group, whose risk is the cohort's."""
    certain = replace(request.cohort, score=request.cohort.score_at(0) * 0 + 1)
    request = request._replace(cohort=certain, single=False).measuring(OBSERVED_EXPECTED)
    calibration = calibration_of(request, "nan", groups=1)
    fitted = calibration.statistic
    treat_all = _net_benefits(fitted, thresholds)
    return Baseline(request, thresholds.at, calibration.groups, treat_all, fitted.of("total_weight"))
