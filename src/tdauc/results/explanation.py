"""One AUC worked out as on paper. It is always in fractions, so it always uses the exact engine."""

from typing import Any

from tdauc.engines import EXACT
from tdauc.errors import InputError
from tdauc.estimand.cohort import CENSORED, TARGET
from tdauc.estimand.request import Request
from tdauc.numeric import Number, show
from tdauc.presentation import wording
from tdauc.presentation.display import BLANK, Displayed, Summary, Table, decimals, exactly
from tdauc.presentation.pairs import ExplainedSubject, Pair

MOST_SUBJECTS = 50


class Explanation(Displayed):
    """Each subject's role, G and weight; the table of pairs; and the two sums."""

    def __init__(self, request: Request) -> None:
        if request.cohort.size > MOST_SUBJECTS:
            raise InputError("too-many-to-explain", most=MOST_SUBJECTS, size=request.cohort.size)
        self._request = request.converted(exact=True)
        EXACT.arithmetic.precise(self._work_out)()

    def _work_out(self) -> None:
        fit, phi = EXACT.fit.Fit(self._request), EXACT.pairs.phi
        self._subjects = tuple(
            map(
                _explained,
                [fit] * len(fit.subjects),
                fit.subjects,
                *EXACT.weights.weights(fit, 0),
                strict=True,
            )
        )
        self._pairs = tuple(
            Pair(case, control, case.case_weight * control.control_weight, phi(case.score, control.score))
            for case in self.cases
            for control in self.controls
        )
        self._numerator = sum(pair.weight * pair.credit for pair in self._pairs)
        self._denominator = sum(pair.weight for pair in self._pairs)
        self._estimate = self._numerator / self._denominator

    @property
    def subjects(self) -> tuple[ExplainedSubject, ...]:
        """The population, in the order of the input."""
        return self._subjects

    @property
    def cases(self) -> list[ExplainedSubject]:
        """Those with a case weight."""
        return [subject for subject in self._subjects if subject.case_weight != 0]

    @property
    def controls(self) -> list[ExplainedSubject]:
        """Those with a control weight."""
        return [subject for subject in self._subjects if subject.control_weight != 0]

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """Each case with each control in turn."""
        return self._pairs

    @property
    def numerator(self) -> Number:
        """Σᵢ Σⱼ aᵢ bⱼ φ(Rᵢ, Rⱼ)."""
        return self._numerator

    @property
    def denominator(self) -> Number:
        """Σ a · Σ b."""
        return self._denominator

    @property
    def estimate(self) -> Number:
        """The numerator over the denominator."""
        return self._estimate

    def plot(self, *, ax: Any = None, **options: Any) -> Any:
        """Draw the grid of pairs, whose shaded share is the AUC. Needs matplotlib."""
        from tdauc.presentation.plots.snapshots import pair_grid

        return pair_grid(self.pairs, self.estimate, ax, **options)

    def _subject_table(self) -> Table:
        def cells(s: ExplainedSubject) -> list[str]:
            g = f"{s.g_used} = {exactly(s.g)}" if s.g_used else BLANK
            named = {"a": s.case_weight, "b": s.control_weight}
            weight = ", ".join(f"{name} = {exactly(w)}" for name, w in named.items() if w != 0)
            return [str(s.row), show(s.time), s.ending, show(s.score), s.role, g, weight or BLANK]

        header = ["Row", "Time", "Ended by", "Score", "Role", "G", "Weight"]
        rows = list(map(cells, self._subjects))
        shown = range(len(header)) if self._request.timed else (0, 3, 4, 6)
        return Table([header[at] for at in shown], [[row[at] for at in shown] for row in rows])

    def _pair_table(self) -> Table:
        controls = self.controls
        cells = [f"{exactly(pair.weight)} × {pair.credit}" for pair in self._pairs]
        return Table(
            ["Case \\ control", *(f"row {s.row} ({show(s.score)})" for s in controls)],
            [
                [
                    f"row {case.row} ({show(case.score)})",
                    *cells[at * len(controls) : (at + 1) * len(controls)],
                ]
                for at, case in enumerate(self.cases)
            ],
            "Each pair's weight a·b × its credit φ (scores in brackets)",
        )

    def summary(self) -> Summary:
        request = self._request
        a, b = sum(s.case_weight for s in self.cases), sum(s.control_weight for s in self.controls)
        numerator, denominator = exactly(self._numerator), exactly(self._denominator)
        estimate = f"{exactly(self._estimate)} ≈ {decimals(self._estimate)}"
        where = f" at τ = {show(request.ends[0])}" if request.timed else ""
        return Summary(
            f"{wording.title(request)}{where}, step by step",
            wording.facts(request),
            [self._subject_table(), self._pair_table()],
            [
                f"Σ a·b·φ = {numerator}",
                f"Σ a · Σ b = {exactly(a)} × {exactly(b)} = {denominator}",
                f"AUC = ({numerator}) / ({denominator}) = {estimate}",
            ],
        )


def _explained(fit: Any, subject: Any, a: Number, b: Number) -> ExplainedSubject:
    request, cohort = fit.request, fit.request.cohort
    roles = EXACT.subjects
    part = roles.role(request, subject, 0)
    g_used = ""
    if part in (roles.Role.CASE, roles.Role.CONTROL) and request.censoring.inverse_weights:
        at_tau = f"G({show(request.ends[0])}{'−' if request.estimand.inclusive else ''})"
        g_used = at_tau if roles.is_followed(request, subject, 0) else f"G({show(subject.time)}−)"
    return ExplainedSubject(
        1 + (subject.place if cohort.rows is None else int(cohort.rows[subject.place])),
        subject.time,
        {CENSORED: "censored", TARGET: "event"}.get(subject.ending, "competing"),
        request.score_at(0)[subject.place],
        part.value,
        g_used,
        fit.g(subject, 0) if g_used else None,
        a,
        b,
    )
