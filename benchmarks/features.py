"""Every public function at three sizes, and the plain estimate on awkward inputs."""

from functools import partial

import numpy as np

import tdauc
from benchmarks import cohorts
from benchmarks.timing import best_times, duration, table

TITLE = "Every function, and awkward inputs"
METHOD = """\
Each row is the whole call, at 10 horizons where it takes any. A row that starts with a dot includes the
`auc` that it is asked of.

"""
SIZES = {"10²": 10**2, "10³": 10**3, "10⁴": 10**4, "10⁶": 10**6}


def functions(size):
    time, status, score = cohorts.one_cause(size)
    horizons, ids = cohorts.horizons(time, 10), np.arange(size)
    auc, half = partial(tdauc.auc, time, status, score, horizons), horizons[5]
    covariates, weight, risk = cohorts.noise(size, 5), np.exp(cohorts.noise(size)), cohorts.as_risk(score)
    risks = np.tile(risk[:, None], len(horizons))
    known = tdauc.Known(before_event=np.exp(-0.45 * time), at_horizon=np.exp(-0.45 * horizons))
    columns, row_score = cohorts.illness_death(size)
    visits = tdauc.Measurements(
        ids.repeat(3), np.tile([0, 0.1, 0.2], size), score.repeat(3) + cohorts.noise(3 * size)
    )
    cases, controls = score[time < half], score[time >= half]
    return {
        "`pairwise_auc`": lambda: tdauc.pairwise_auc(cases, controls),
        "`binary_auc`, with DeLong's error": lambda: tdauc.binary_auc(time < half, score).standard_error,
        "`auc`": auc,
        "`auc`, sampling weights": lambda: auc(sample_weight=weight),
        "`auc`, landmark": lambda: auc(landmark=horizons[0] / 2),
        "`auc`, 2 strata": lambda: auc(censoring=tdauc.KaplanMeier(strata=ids % 2)),
        "`auc`, another sample": lambda: auc(censoring=tdauc.KaplanMeier(sample=(time, status))),
        "`auc`, Cox on 5 covariates": lambda: auc(censoring=tdauc.Cox(covariates)),
        "`auc`, Known": lambda: auc(censoring=known),
        "`auc`, Unweighted": lambda: auc(censoring=tdauc.Unweighted()),
        "`auc`, Imputed by 4 score groups": lambda: auc(
            censoring=tdauc.Imputed(score_groups=4), undefined="nan"
        ),
        "`auc`, truncated": lambda: auc(truncate_at=1.5),
        "`.standard_error`": lambda: auc().standard_error,
        "`.band`": lambda: auc().band(rng=0),
        "`.diagnostics`": lambda: auc().diagnostics.to_dict(),
        "`.integrate`, by events, with its error": lambda: auc().integrate("events").standard_error,
        "`.roc`": lambda: auc().roc(half),
        "`.bootstrap`, 10 replicates": lambda: auc().bootstrap(10, rng=0),
        "`compare`, with p-values": lambda: (
            tdauc.compare(auc(), tdauc.auc(time, status, weight, horizons)).pvalue
        ),
        "`auc_curve`, integrated": lambda: tdauc.auc_curve(time, status, score).integrate(),
        "`integrated_auc` of n points": lambda: tdauc.integrated_auc(time, risk),
        "`transition_auc`": lambda: tdauc.transition_auc(
            tdauc.Histories(*columns),
            row_score,
            horizons,
            source="well",
            target="dead",
            rule="reach",
            undefined="nan",
        ),
        "`landmark_auc`, 3 visits, 2 landmarks": lambda: tdauc.landmark_auc(
            ids, time, status, visits, [0.1, 0.2], horizons
        ),
        "`brier`": lambda: tdauc.brier(time, status, risks, horizons),
        "`incident_auc`": lambda: tdauc.incident_auc(time, status, score),
        "`concordance`": lambda: tdauc.concordance(time, status, score),
    }


def awkward_inputs(size):
    import pandas as pd

    time, status, score = cohorts.one_cause(size)
    horizons, draw, order = cohorts.horizons(time, 10), np.random.default_rng(3).random(size), time.argsort()
    labels = np.array(["alive", "dead"])[status]
    frame = pd.DataFrame({"time": time, "status": labels, "score": score})

    def auc(time=time, status=status, score=score, horizons=horizons, **options):
        return partial(tdauc.auc, time, status, score, horizons, undefined="nan", **options)

    return {
        "Whole-day times": auc(time=np.ceil(time * 365), horizons=np.ceil(horizons * 365)),
        "Five distinct scores": auc(score=np.clip(score.round(), -2, 2)),
        "Scores to three decimals": auc(score=score.round(3)),
        "Events in 1%": auc(status=status * (draw < 0.015) | (time == time.min())),
        "90% censored": auc(status=status * (draw < 0.15) | (time == time.min())),
        "Rows sorted by time": auc(time[order], status[order], score[order]),
        "float32": auc(time=time.astype(np.float32), score=score.astype(np.float32)),
        "Python lists": auc(time.tolist(), status.tolist(), score.tolist()),
        "Label statuses": auc(status=labels, censored="alive"),
        "A pandas frame with label statuses": auc("time", "status", "score", data=frame, censored="alive"),
        "1,000 strata, or one for 50 subjects": auc(
            censoring=tdauc.KaplanMeier(strata=np.arange(size) % min(1000, size // 50))
        ),
    }


def timed(first_heading, jobs_at):
    columns = [
        {name: duration(*best_times(job, rounds=3, patience=2)) for name, job in jobs_at(size).items()}
        for size in SIZES.values()
    ]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return table([first_heading, *(f"n = {size}" for size in SIZES)], rows)


def measure():
    return METHOD + timed("Function", functions) + "\n" + timed("Input to `auc`", awkward_inputs)
