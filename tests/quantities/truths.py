"""The definitions, written out plainly. Nothing here calls tdauc."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tests.quantities.models import Model, chances_of_roles
from tests.quantities.population import (
    RIVAL,
    SCORE,
    UNCENSORED,
    chance_uncensored,
    cohort,
)

EVENT_TIMES = np.array([1.0, 2, 3, 5])


def credit(case, control):
    return (1 + np.sign(np.subtract.outer(case, control))) / 2


def share(part, whole):
    return part / whole if whole else np.nan


@dataclass(frozen=True)
class Setting:
    """One call of an estimator."""

    estimator: str
    model: Model
    controls: str
    landmark: float | None
    boundary: str
    horizons: tuple
    rule: str | None = None
    window: float | None = None
    rival: bool = False
    score_by_horizon: bool = False
    unmeasured_kind: int | None = None
    # Whether to try what is slow as well: bands, resampling, explanations and reports.
    thorough: bool = False

    def __str__(self):
        details = [self.rule, self.window and f"window {self.window}", self.model.name, self.controls]
        details += [self.boundary, self.landmark is not None and f"landmark {self.landmark}"]
        return f"{self.estimator}({', '.join(filter(None, details))})"

    @property
    def origin(self):
        return self.landmark or 0

    @property
    def taus(self):
        return self.origin + np.array(self.horizons, float)

    @property
    def last_times(self):
        return self.taus + (self.window or 0) / 2

    @property
    def incident(self):
        return self.estimator in ("incident_auc", "concordance")

    @property
    def inclusive(self):
        return self.boundary == "inclusive"

    @property
    def has_standard_error(self):
        # An incident AUC has one here, since several cases share each event time.
        return not self.model.imputed

    def score(self, rows, tau):
        swapped = self.score_by_horizon and tau == self.taus[0]
        score = (RIVAL if self.rival != swapped else SCORE)[rows.kind]
        # A risk rises with the horizon.
        return score * (tau - self.origin + 2) / 7 if self.estimator == "brier" else score

    def includes(self, rows):
        return (rows.time > self.origin) & ~rows.ill_at(self.origin) & (rows.kind != self.unmeasured_kind)


class Weighted:
    """The rows of a population with their G, and the measures that follow from their weights."""

    def __init__(self, setting, rows, g, *, imputed=False, case_span=None):
        self.setting, self.rows, self.g, self.imputed = setting, rows, g, imputed
        # How long before τ a case may fail.
        self.case_span = (0 if setting.incident else np.inf) if case_span is None else case_span

    def with_cases_within(self, span):
        return Weighted(self.setting, self.rows, self.g, imputed=self.imputed, case_span=span)

    @cached_property
    def cumulative(self):
        return self.with_cases_within(np.inf)

    def followed(self, tau):
        rows = self.rows
        return (rows.time > tau) | ((rows.time == tau) & (rows.status == 0) & self.setting.inclusive)

    def roles(self, tau, controls=None):
        """Who is a case, who is a control, and who has had a competing event."""
        rows, setting = self.rows, self.setting
        ended, followed = (rows.time <= tau) & (rows.status > 0), self.followed(tau)
        if setting.rule == "occupy":
            case, competing = followed & rows.ill_at(tau), ended
        else:
            case = ended & (rows.status == 1) & (rows.time >= tau - self.case_span)
            competing = ended & (rows.status == 2)
        non_case = (controls or setting.controls) == "non-case"
        return case, (followed & ~case) | (competing & non_case), competing

    def unknown(self, tau):
        return ~np.any(self.roles(tau), axis=0) & (self.rows.status == 0)

    def own_g(self, tau):
        ended = (self.rows.time <= tau) & (self.rows.status > 0)
        return np.where(ended, self.g(self.rows.time, True), self.g(tau, self.setting.inclusive))

    def weights(self, tau, controls=None):
        case, control, _ = self.roles(tau, controls)
        if self.imputed:
            p, q = chances_of_roles(self.rows, np.array([tau]), controls or self.setting.controls)
            case, control = case + self.unknown(tau) * p[:, 0], control + self.unknown(tau) * q[:, 0]
        weight = self.rows.weight * np.minimum(1 / self.own_g(tau), self.setting.model.truncate_at or np.inf)
        return weight * case, weight * control

    def pair_sums(self, tau):
        a, b = self.weights(tau)
        scores, level = np.unique(self.setting.score(self.rows, tau), return_inverse=True)
        return np.bincount(level, a) @ credit(scores, scores) @ np.bincount(level, b), a.sum() * b.sum()

    def auc(self, tau):
        return share(*self.pair_sums(tau))

    def event_times(self, first, last):
        return [time for time in EVENT_TIMES if first <= time <= last and time > self.setting.origin]

    def concordance(self, tau):
        return share(*np.sum([self.pair_sums(time) for time in self.event_times(0, tau)], axis=0))

    def pair_counts(self, tau):
        scores, level = np.unique(self.setting.score(self.rows, tau), return_inverse=True)
        pairs = sum(
            np.outer(*(np.bincount(level[group], minlength=len(scores)) for group in self.roles(time)[:2]))
            for time in self.event_times(0, tau)
        )
        return pairs.sum(), pairs.trace()

    def window_mean(self, tau):
        times = self.event_times(tau - self.setting.window / 2, tau + self.setting.window / 2)
        return np.average([self.auc(t) for t in times], weights=[self.weights(t)[0].sum() for t in times])

    def brier(self, tau, risk=None):
        risk = self.setting.score(self.rows, tau) if risk is None else risk
        a, b = self.weights(tau, "non-case")
        return np.sum(a * (1 - risk) ** 2 + b * risk**2) / self.rows.weight.sum()

    def observed_risk(self, tau):
        a, b = self.cumulative.weights(tau, "non-case")
        return a.sum() / (a + b).sum()

    def operating_point(self, tau, cutoff):
        positive = self.setting.score(self.rows, tau) > cutoff
        (a, b), (_, non_case) = self.weights(tau), self.weights(tau, "non-case")
        return {
            "sensitivity": a[positive].sum() / a.sum(),
            "specificity": b[~positive].sum() / b.sum(),
            "positive_predictive_value": share(a[positive].sum(), (a + non_case)[positive].sum()),
            "negative_predictive_value": share(non_case[~positive].sum(), (a + non_case)[~positive].sum()),
        }


class Truth:
    """What a call must give. `observed` is the cohort, and `target` is what its estimates must equal."""

    def __init__(self, setting):
        self.setting, model = setting, setting.model
        people = cohort(UNCENSORED, with_spells=setting.rule == "occupy")
        binary = setting.estimator == "binary_auc"
        if binary:
            ill = (people.time <= 3) & (people.status == 1)
            people = replace(people, time=np.where(ill, 1, 9), status=np.ones(len(people), int))
        rows = people if binary else cohort(model.eighths, with_spells=setting.rule == "occupy")
        self.rows = rows.as_copies() if model.as_copies else rows
        self.included = setting.includes(self.rows)
        rows, people = self.rows[self.included], people[setting.includes(people)]

        def certain(time, just_before):
            return np.ones(len(people))

        g = model.g(model.eighths, rows, setting.origin)
        g = (lambda *_: np.ones(len(rows))) if binary else g
        self.observed = Weighted(setting, rows, g, imputed=model.imputed)
        # A landmark's population is those who are still followed then.
        followed = chance_uncensored(model.eighths, people.group, setting.origin)
        complete = Weighted(setting, replace(people, weight=people.weight * followed), certain)
        self.target = complete if model.exactly_right else self.observed

    def by_horizon(self, figure):
        return np.array([figure(tau) for tau in self.setting.taus])

    @cached_property
    def estimate(self):
        target = self.target
        measures = {"brier": target.brier, "concordance": target.concordance}
        usual = target.window_mean if self.setting.window else target.auc
        return self.by_horizon(measures.get(self.setting.estimator, usual))

    @property
    def scaled(self):
        target = self.target
        return 1 - self.estimate / self.by_horizon(lambda tau: target.brier(tau, target.observed_risk(tau)))

    @property
    def observed_expected(self):
        rows = self.target.rows
        expected = self.by_horizon(lambda tau: np.average(self.setting.score(rows, tau), weights=rows.weight))
        return self.by_horizon(self.target.observed_risk) / expected

    @cached_property
    def diagnostics(self):
        by_horizon = [self.diagnostics_at(tau) for tau in self.setting.last_times]
        return {name: np.array([row[name] for row in by_horizon]) for name in by_horizon[0]}

    @property
    def diagnosed(self):
        """The diagnostics are of all the cases, and of the controls at the last time that counts."""
        if self.setting.window:
            return self.observed.with_cases_within(self.setting.window)
        return self.observed.cumulative if self.setting.estimator == "concordance" else self.observed

    def diagnostics_at(self, tau):
        observed = self.diagnosed
        rows, (case, control, competing), (a, b) = observed.rows, observed.roles(tau), observed.weights(tau)
        return {
            "cases": case.sum(),
            "controls": control.sum(),
            "competing": competing.sum(),
            "censored": observed.unknown(tau).sum(),
            "excluded": (~self.included).sum(),
            "at_risk": observed.followed(tau).sum(),
            "smallest_g": observed.own_g(tau)[case | control].min(),
            "largest_weight": max(a.max(), b.max()),
            "heaviest_share": max(np.sort(group)[-5:].sum() / group.sum() for group in (a, b)),
            "effective_cases": a.sum() ** 2 / (a @ a),
            "effective_controls": b.sum() ** 2 / (b @ b),
            "total_weight": np.sum(observed.cumulative.weights(tau, "non-case")) / rows.weight.sum(),
        }

    def censoring_trend(self, tau):
        """|z| of the log-rank test for a trend with the score's rank, with a robust variance."""
        rows = self.observed.rows
        if self.setting.model.stratified or not self.observed.unknown(tau).any():
            return 0  # Every score has exactly its expected share of the censoring.
        scores, level = np.unique(self.setting.score(rows, tau), return_inverse=True)
        rank = (credit(scores, scores) @ np.bincount(level, rows.weight))[level]
        residual = np.zeros(len(rows))
        for time in np.unique(rows.time[self.observed.unknown(tau)]):
            censored = rows.weight * ((rows.time == time) & (rows.status == 0))
            at_risk = censored + rows.weight * (rows.time > time)
            centred = rank - np.average(rank, weights=at_risk)
            residual += centred * (censored - at_risk * censored.sum() / at_risk.sum())
        return abs(residual.sum()) / np.linalg.norm(residual)

    def incidence(self, tau):
        """The cases' share of the weight. With no censoring model, it is Aalen and Johansen's estimate."""
        rows, model = self.target.rows, self.setting.model
        if model.truncate_at:  # The cap is on the estimate's weights alone.
            uncapped = replace(model, truncate_at=None, exactly_right=True)
            return Truth(replace(self.setting, model=uncapped)).incidence(tau)
        if model.name != "Unweighted":
            return self.target.cumulative.weights(tau)[0].sum() / rows.weight.sum()
        event_free, risk = 1, 0
        for time in self.target.event_times(0, tau):
            at_risk = rows[rows.time >= time]
            ending = at_risk.status * (at_risk.time == time)
            risk += event_free * np.average(ending == 1, weights=at_risk.weight)
            event_free *= np.average(ending == 0, weights=at_risk.weight)
        return risk

    def shares(self, weighting):
        """Each horizon's share of an integral, with the horizons rising."""
        h = np.sort(self.setting.horizons)
        if weighting == "events":
            q = np.diff([0, *(self.incidence(self.setting.origin + horizon) for horizon in h)])
        elif isinstance(weighting, tuple):
            q = np.array(weighting)[np.argsort(self.setting.horizons)]
        else:
            named = {"uniform": np.ones_like, "early": lambda x: h[-1] - x, "late": lambda x: x - h[0]}
            w = named.get(weighting, weighting)
            if self.setting.estimator == "auc_curve":  # Simpson's rule is exact on each step.
                q = np.r_[np.diff(h) * (w(h[:-1]) + 4 * w((h[:-1] + h[1:]) / 2) + w(h[1:])), 0]
            else:
                q = w(h) * (np.r_[h[1:], h[-1]] - np.r_[h[0], h[:-1]])
        return q / q.sum()

    def integral(self, weighting):
        if self.setting.estimator == "auc_curve" and weighting != "events":
            # Just after an observed time, those censored at it are no longer controls.
            return self.shares(weighting)[:-1] @ [self.target.auc(t + 0.01) for t in self.setting.taus[:-1]]
        return self.shares(weighting) @ self.estimate[np.argsort(self.setting.horizons)]
