"""The fast engine beside the fastest other packages, with a check that their values agree."""

import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

import numpy as np

import tdauc
from benchmarks import cohorts
from benchmarks.timing import against_target, best_times, duration, table
from tdauc.crosscheck.peers import PEERS, installed_version

TITLE = "Against other packages"
SCORE_ERRORS_UP_TO = 46_340
METHOD = """\
Times are continuous and about a third are censored, so there are no ties and every package computes the
same number; the run stops if one does not. Each peer may use every core, and gets its own preferred input,
made before the clock starts. The ratio is to the fastest peer of the row.

At n = 10³ most of tdauc's time is the fixed cost of Python and numpy calls, which a compiled package does not
pay, so the ratio varies with the machine. Repeating one small input can flatter a processor's caches, so that
size is also timed over 100 different cohorts, as in a simulation.

riskRegression times itself inside R, just before tdauc is timed. Its standard errors are compared on the
first 46,340 subjects. With more, n² no longer fits a 32-bit integer and they stop agreeing: at 10⁵ they are a
seventh of ours. Its AUCs agree at every size.

"""


def race(work, target, ours, peers, tolerance=1e-7):
    """`peers` maps each package's name to a call that returns its values."""
    expected = ours()

    def checked(call):
        return lambda: answers.append(call())

    answers = []
    our_time, *times = best_times(ours, *map(checked, peers.values()))
    for values in answers:
        np.testing.assert_allclose(values, expected, atol=tolerance, rtol=0)
    return row(
        work, target, our_time, {f"{name} {version(name)}": t for name, t in zip(peers, times, strict=True)}
    )


def row(work, target, our_time, their_times):
    theirs = "; ".join(f"{name}: {duration(seconds)}" for name, seconds in their_times.items())
    return [
        work,
        duration(our_time),
        theirs,
        *against_target(min(their_times.values()) / our_time, at_least=target),
    ]


def censored(work, target, size, count, *, columns=False):
    from sksurv.metrics import cumulative_dynamic_auc
    from sksurv.util import Surv
    from survival import validation

    time, status, score = cohorts.one_cause(size)
    horizons = cohorts.horizons(time, count)
    if columns:
        score = score[:, None] + cohorts.noise(size, count)
    lists = time.tolist(), status.tolist()
    calls = (
        list(zip(score.T.tolist(), horizons[:, None].tolist(), strict=True))
        if columns
        else [(score.tolist(), horizons.tolist())]
    )
    outcome = Surv.from_arrays(status == 1, time)
    peers = {
        "survival": lambda: [
            auc for call in calls for auc in validation.cumulative_dynamic_auc(*lists, *call).auc
        ],
        "scikit-survival": lambda: cumulative_dynamic_auc(outcome, outcome, score, horizons)[0],
    }
    return race(work, target, lambda: tdauc.auc(time, status, score, horizons).estimate, peers)


def many_small_cohorts(work):
    from survival import validation

    samples = [cohorts.one_cause(10**3, seed) for seed in range(100)]
    arrays = [(*sample, cohorts.horizons(sample[0], 10)) for sample in samples]
    lists = [[column.tolist() for column in call] for call in arrays]
    peers = {"survival": lambda: [validation.cumulative_dynamic_auc(*call).auc for call in lists]}
    return race(work, 2, lambda: [tdauc.auc(*call).estimate for call in arrays], peers)


def binary(work, *, weighted):
    import scors

    time, _, score = cohorts.one_cause(10**6)
    outcome, weight = time < np.median(time), np.exp(cohorts.noise(10**6) / 2) if weighted else None
    peers = {"scors": lambda: scors.roc_auc(outcome, score, weights=weight)}
    return race(work, 2, lambda: tdauc.binary_auc(outcome, score, weight).estimate, peers)


def with_score(cohort, horizons):
    """riskRegression's version and time, and its AUCs and standard errors."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cohort.csv"
        np.savetxt(path, np.column_stack(cohort), delimiter=",", header="time,status,risk", comments="")
        command = ["Rscript", Path(__file__).with_name("score.R"), path, *map(str, horizons)]
        release, seconds, *values = subprocess.check_output(command, text=True).split()
    return release, float(seconds), np.array(values, dtype=float).reshape(2, -1)


def standard_errors(work):
    if not installed_version(PEERS["riskRegression"]):
        return [work, "", "not measured: no riskRegression", "", "≥ 50×", ""]
    time, status, score = cohorts.two_causes(10**5)
    cohort, horizons = (time, status, cohorts.as_risk(score)), cohorts.horizons(time, 10)

    def ours(cohort=cohort):
        result = tdauc.auc(*cohort, horizons, **cohorts.COMPETING)
        return result.estimate, result.standard_error

    part = [column[:SCORE_ERRORS_UP_TO] for column in cohort]
    np.testing.assert_allclose(with_score(part, horizons)[2], ours(part), atol=1e-7, rtol=0)
    release, seconds, (aucs, _) = with_score(cohort, horizons)
    np.testing.assert_allclose(aucs, ours()[0], atol=1e-7, rtol=0)
    return row(work, 50, *best_times(ours, rounds=20), {f"riskRegression {release}": seconds})


def bootstrap(work):
    import comprisk

    time, status, score = cohorts.two_causes(4_000)
    horizons, risk = cohorts.horizons(time, 3), cohorts.as_risk(score)
    risks = np.tile(risk[:, None], 3)  # comprisk takes a fixed score only as a column a horizon

    def theirs():
        scored = comprisk.score_cr(
            {"model": risks}, time, status, horizons, metrics=["auc"], n_bootstrap=1000
        )
        return scored.auc["AUC"].to_numpy()

    def ours():
        return tdauc.auc(time, status, risk, horizons, **cohorts.COMPETING).bootstrap(1000, rng=0).estimate

    return race(work, 10, ours, {"comprisk": theirs})


def measure():
    rows = [
        censored("n = 10⁶, 1 horizon", 3, 10**6, 1),
        censored("n = 10⁶, 10 horizons", 6, 10**6, 10),
        censored("n = 10⁶, 100 horizons", 30, 10**6, 100),
        censored("n = 10⁶, 10 horizons, a score column each", 6, 10**6, 10, columns=True),
        censored("n = 10³, 10 horizons", 2, 10**3, 10),
        many_small_cohorts("100 cohorts of n = 10³, 10 horizons"),
        standard_errors("n = 10⁵, 10 horizons, competing risks, with standard errors"),
        binary("n = 10⁶, binary", weighted=False),
        binary("n = 10⁶, binary, weighted", weighted=True),
        bootstrap("n = 4,000, 3 horizons, a fixed score, 1,000 bootstrap replicates"),
    ]
    return METHOD + table(["Work", "tdauc", "Peers", "Ratio", "Target", "Met"], rows)
