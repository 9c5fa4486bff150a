"""Witnesses for what is printed and what `to_dict` gives. A column or a key with no truth is a failure."""

import re

import numpy as np

from tests.quantities import risks
from tests.quantities.uncertainty import has_standard_error
from tests.quantities.walk import assert_close

ESTIMATE_KEYS = ["auc", "brier", "concordance", "difference"]
KEYS_BY_HEADING = {
    **dict.fromkeys(["AUC", "Brier", "C", "Difference", "Integrated AUC", "Integrated Brier"], "estimate"),
    **dict.fromkeys(["95% interval", "95% percentile interval"], "low high"),
    "SE": "standard_error",
    "p": "pvalue",
    "Adjusted p": "adjusted_pvalue",
    **dict.fromkeys(["Scaled Brier", "Net benefit"], "estimate"),
    "O/E": "observed_expected",
    "Share of top 5": "heaviest_share",
    "Censoring p": "censoring_pvalue",
    "Positive above": "cutoffs",
    "PPV": "positive_predictive_value",
    "NPV": "negative_predictive_value",
    "Horizons": "start stop",
    "Event times": "start stop",
    "Total / N": "total_weight",
}
WORDS = {"measure", "score", "reference", "contrast", "weighting", "rule"}


def records(**columns):
    """A dict for each row, from columns and single values."""
    columns = {key: np.atleast_1d(values) for key, values in columns.items()}
    return [
        dict(zip(columns, row, strict=True))
        for row in zip(*np.broadcast_arrays(*columns.values()), strict=True)
    ]


def inference(found):
    """The figures that the other rows have witnessed, for the displays to repeat."""
    result = found.value
    names = ["pvalue", "adjusted_pvalue"] if found.kind == "comparison" else []
    if found.kind != "bootstrap" and not has_standard_error(found):
        return dict.fromkeys(["standard_error", "low", "high", *names], np.nan)
    low, high = result.confidence_interval()
    return {"low": low, "high": high} | {name: getattr(result, name) for name in ["standard_error", *names]}


def true_records(found):
    """The rows that this thing's display must have."""
    truth, expected, horizons = found.truth, found.expected, found.setting.horizons
    if found.setting.estimator == "binary_auc":
        horizons = np.nan  # It has none to show.
    place = {} if "rule" in expected else {"horizon": horizons}  # An integral has only a range.
    if "range" in expected:
        place["start"], place["stop"] = expected["range"]
    place = expected.get("place", place)
    match found.kind:
        case "measure" | "points":
            counts = truth.diagnostics if found.kind == "measure" else {}
            estimates = dict.fromkeys(["estimate", expected["key"]], expected["estimate"])
            return records(**place, **estimates, **counts, **inference(found), undefined=np.nan)
        case "result":
            columns = {**place, "estimate": truth.estimate, "undefined": np.nan}
            if found.setting.estimator == "brier":
                columns |= {name: getattr(found.value, name) for name in ["scaled", "observed_expected"]}
            columns["censoring_pvalue"] = found.value.diagnostics.censoring_pvalue
            return records(**columns, **truth.diagnostics, **inference(found))
        case "integral" | "comparison":
            return records(**place, estimate=found.value.estimate, **inference(found))
        case "bootstrap":
            own = records(undefined=found.value.undefined, **inference(found))
            return [row | more for row, more in zip(true_records(expected["of"]), own, strict=True)]
        case "diagnostics":
            return records(
                horizon=horizons, censoring_pvalue=found.value.censoring_pvalue, **truth.diagnostics
            )
        case "roc":
            return records(**{name: getattr(found.value, name) for name in expected["curves"]})
    return [row | labels for part, labels in expected["parts"] for row in true_records(part)]


def assert_records(given, true):
    assert len(given) == len(true), f"there are {len(given)} rows, and not {len(true)}"
    for row, truth in zip(given, true, strict=True):
        for key, value in row.items():
            if key not in WORDS:
                assert_close(value, truth["estimate" if key in ESTIMATE_KEYS else key], 1e-8, key)


def assert_cell(cell, truths, heading):
    if cell == "–":
        assert np.isnan(truths).all(), f"{heading} is blank, and the truth is {truths}"
        return
    for printed, truth in zip(cell.replace(",", "").split(" to "), truths, strict=True):
        if printed.startswith("<"):
            assert truth < float(printed[1:]), f"{heading} is {cell}, and the truth is {truths}"
            continue
        half_digit = 0.5001 * 10.0 ** -len(printed.partition(".")[2]) if "." in printed else 0
        right = float(printed) == truth or abs(float(printed) - truth) <= half_digit
        assert right, f"{heading} is {cell}, and the truth is {truths}"
        assert not re.fullmatch(r"-0\.0*", printed), f"{heading} is {cell}"


def assert_table(table, true):
    assert len(table.rows) == len(true), f"there are {len(table.rows)} rows, and not {len(true)}"
    for cells, truth in zip(table.rows, true, strict=True):
        for heading, cell in zip(table.header, cells, strict=True):
            keys = KEYS_BY_HEADING.get(heading) or heading.lower().replace(" ", "_")
            keys = "start stop" if keys == "horizon" and " to " in cell else keys
            if keys not in WORDS:
                assert_cell(cell, [truth[key] for key in keys.split()], heading)


def name_of_measure(setting):
    match setting.estimator:
        case "concordance":
            return "Harrell" if setting.model.name == "Unweighted" else "Uno"
        case "incident_auc":
            return "Incident/dynamic"
        case "brier":
            return "Brier"
        case "binary_auc":
            return "binary"
    return "AUC"


def summary(found, name):
    shown, true = found.value.summary(), true_records(found)
    assert shown.tables
    for table in shown.tables:
        assert_table(table, true)
    if key := found.expected.get("of", found).expected.get("key"):
        word = "calibration" if key == "observed" else key.split("_")[0]
        assert word in shown.title.lower(), f"the title is {shown.title}"
    elif found.kind not in ("roc", "sensitivity"):
        assert name_of_measure(found.setting) in shown.title, f"the title is {shown.title}"
    if found.kind == "result":
        subjects = int(re.match(r"[\d,]+", dict(shown.facts)["Subjects"])[0].replace(",", ""))
        assert_close(subjects, found.truth.included.sum(), what="the number of subjects")


def to_dict(found, name):
    given = found.value.to_dict()
    assert set(given) <= {"estimand", "rows", "notes", "warnings"}, f"it has the keys {set(given)}"
    assert_records(given["rows"], true_records(found))


def calibration_records(found):
    """For each measure, its rows."""
    measures = {
        name: true_records(risks.calibration_measure(found, name)[0])
        for name in ["observed_expected", "intercept", "slope"]
    }
    blank = dict.fromkeys(["standard_error", "low", "high"], np.nan)
    return measures | {
        name: records(horizon=found.setting.horizons, estimate=found.expected[name], **blank)
        for name in ["ici", "e50", "e90"]
    }


def calibration_summary(found, name):
    (table,), true = found.value.summary().tables, calibration_records(found)
    assert [row[1] for row in table.rows] == ["O/E", "Intercept", "Slope", "ICI", "E50", "E90"] * 3
    assert_table(table, [row for rows in zip(*true.values(), strict=True) for row in rows])


def calibration_to_dict(found, name):
    given, true = found.value.to_dict(), records(horizon=found.setting.horizons, left_out=0)
    assert set(given) == {"estimand", "rows", "curve", "groups", "notes"}
    for measure, rows in calibration_records(found).items():
        for row, own in zip(true, rows, strict=True):
            row |= {measure: own["estimate"]} | {f"{measure}_{key}": value for key, value in own.items()}
    assert_records(given["rows"], true)
    for section, parts in {"curve": risks.curves(found), "groups": risks.groups(found)}.items():
        assert_records(given[section], [row for part in parts for row in true_records(part)])


def report_sections(found):
    return {
        section: [row for part in parts for row in true_records(part)]
        for section, parts in found.expected["sections"].items()
    }


def report_to_dict(found, name):
    given, true = found.value.to_dict(), report_sections(found)
    for section in set(given) - {"estimand", "notes"}:
        resampled = [
            {f"bootstrap_{key}": value for key, value in row.items()} for row in true[f"resampled {section}"]
        ]
        assert_records(given[section], [a | b for a, b in zip(true[section], resampled, strict=True)])


def report_summary(found, name):
    """Each table is one of the sections. The counts, which the scores share, are printed once."""
    sections = report_sections(found)
    sections["counts"] = sections["rows"][: len(found.setting.horizons)]
    for table in found.value.summary().tables:
        mismatches = []
        for true in sections.values():
            try:
                assert_table(table, true)
            except (AssertionError, KeyError) as mismatch:
                mismatches.append(mismatch)
        assert len(mismatches) < len(sections), f"{table.caption} matches no section: {mismatches}"


def explanation(found, name):
    last_line = str(found.value).strip().splitlines()[-1]
    assert_cell(last_line.split()[-1], [found.expected["estimate"]], last_line)
