"""One cohort, saved in many ways, always reads the same."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tdauc import datasets
from tdauc.estimand.errors import InputError
from tdauc.files import open_table, read_table

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")

COHORT = {
    "time": [400, 1012, 1925, 77, 2503],
    "status": ["death", "alive", "death", "lost, élu", "death"],
    "risk_a": [0.1, -1.25, 1.234, 0.00005, 12.5],
}
CLEAN = """\
time,status,risk_a
400,death,0.1
1012,alive,-1.25
1925,death,1.234
77,"lost, élu",5e-05
2503,death,12.5
"""


def separated(by, text=CLEAN):
    return text.replace(",", by).replace(f"lost{by} ", "lost, ")


def each_line(change, text=CLEAN):
    return "".join(change(number, line) + "\n" for number, line in enumerate(text.splitlines()))


def read(source, **options):
    return read_table(source, ["time", "risk_a"], ["status"], **options)


def contents(table):
    return {name: column.tolist() for name, column in table.columns.items()}


GERMAN = separated(";").replace(".", ",")
FORMS = {
    "clean": CLEAN,
    "semicolons": separated(";"),
    "decimal commas": GERMAN,
    "tabs": separated("\t"),
    "tabs and decimal commas": separated("\t").replace(".", ","),
    "bars": separated("|"),
    "quoted decimal commas": each_line(
        lambda _, line: '"' + line.replace('"', "").replace(";", '","') + '"', GERMAN
    ),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": separated("\t").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "titles": "Time, status and risk_a in the trial\nExported: 2 May\n\n" + CLEAN,
    "titles over decimal commas": "Studie, Mai;;\n;;\n" + GERMAN,
    "excel's separator hint": "sep=;\n" + GERMAN,
    "empty rows": CLEAN.replace("\n1012", "\n\n  \n1012") + "\n\n",
    "rows of separators": CLEAN.replace("\n1012", "\n,,\n1012") + ",,\n",
    "spaces after separators": separated(", "),
    "spaces around separators": separated(" , "),
    "no-break spaces": CLEAN.replace("400,death", "400\xa0,\xa0death"),
    "header case": CLEAN.replace("time,status,risk_a", "TIME,Status ,Risk A"),
    "label case": CLEAN.replace("400,death", "400,DEATH"),
    "label with a full stop": CLEAN.replace("400,death", "400,Death."),
    "spare separator": CLEAN.replace("\n", ",\n"),
    "spare separator below the header": each_line(lambda n, line: line + "," * bool(n)),
    "write.csv": each_line(lambda n, line: f'"{n or ""}",{line}'),
    "write.csv2": each_line(lambda n, line: f'"{n or ""}";{line}', GERMAN),
    "write.table with tabs": each_line(lambda n, line: f'"{n}"\t{line}' if n else line, separated("\t")),
    "notes of two lines": each_line(lambda n, line: line + (',"a\n""b"",c"' if n else ",note")),
    "a NUL in a note": each_line(lambda n, line: line + "," + ("a\0b" if n == 2 else "a long enough note")),
    "whole numbers with a point": CLEAN.replace("2503", "2503.0"),
    "grouped thousands": CLEAN.replace("1012", "1\u202f012").replace("1925", '"1,925.0"'),
    "typeset signs": CLEAN.replace("-1.25", "−1.25").replace("12.5", "１２．５"),
    "a percentage": CLEAN.replace("0.1", "10%"),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_forms(saved, form):
    table = read(saved(FORMS[form]))
    assert contents(table) == COHORT
    assert [table.columns[name].dtype.kind for name in COHORT] == ["i", "U", "f"]


def test_write_table_with_spaces(saved):
    table = read(saved('"time" "status" "risk_a"\n"1" 400 "lost contact" 0.1\n"2" 77 "death" 2\n'))
    assert contents(table) == {"time": [400, 77], "status": ["lost contact", "death"], "risk_a": [0.1, 2]}


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


ROWS = [list(COHORT), *zip(*COHORT.values(), strict=True)]


def test_the_table_is_found_in_a_workbook(saved):
    table = read(saved(workbook(notes=[["time", "days"]], data=[[], ["Trial"], *ROWS[:2], [], *ROWS[2:]])))
    assert contents(table) == COHORT
    assert table.lines.tolist() == [4, 6, 7, 8, 9]
    assert table.place(0, "time") == "row 4, column 'time'"


def test_rival_sheets_need_a_choice(saved):
    path = saved(workbook(train=ROWS[:3], test=ROWS), "cohort.xlsx")
    with pytest.raises(InputError, match=r"'train', 'test'.*`sheet="):
        read(path)
    with pytest.raises(InputError, match=r"no sheet 'tset'.*'test'"):
        read(path, sheet="tset")
    assert contents(read(path, sheet="Test")) == COHORT


def test_a_stated_mark_does_not_change_stored_numbers(saved):
    assert contents(read(saved(workbook(data=ROWS)), decimal=",")) == COHORT


@pytest.mark.parametrize("precision", [pa.float32(), pa.float64()])
def test_parquet(tmp_path, precision):
    pq.write_table(pa.table(COHORT | {"risk_a": pa.array(COHORT["risk_a"], precision)}), tmp_path / "c")
    assert contents(read(tmp_path / "c")) == COHORT


def test_parquet_nulls_are_missing_and_leave_integers_whole(tmp_path):
    pq.write_table(pa.table({"a": [2**53 + 1, None, 1], "b": [0.5, 1.5, None]}), tmp_path / "c")
    table = read_table(tmp_path / "c", ["a", "b"], drop_missing=True)
    assert (contents(table), table.dropped) == ({"a": [2**53 + 1], "b": [0.5]}, [2, 3])


@pytest.mark.parametrize("version", [114, 118])
def test_stata_in_single_precision(tmp_path, version):
    import pandas as pd

    frame = pd.DataFrame(COHORT).astype({"risk_a": "float32"})
    frame.to_stata(tmp_path / "c.dta", write_index=False, version=version)
    assert contents(read(tmp_path / "c.dta")) == COHORT


@pytest.mark.parametrize(
    ("start", "module", "extra"),
    [
        (b"PK\3\4", "python_calamine", "excel"),
        (b"PAR1\x15", "pyarrow", "parquet"),
        (b"<stata_dta>", "pyreadstat", "stata"),
    ],
)
def test_damaged_files_and_missing_extras(saved, monkeypatch, start, module, extra):
    path = saved(start + b"cut short")
    with pytest.raises(InputError, match="cannot be read as one"):
        read(path)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=rf'pip install "\.\[{extra}\]"'):
        read(path)


def test_standard_input_can_be_asked_for_its_columns_first(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FORMS["titles"].encode("utf-16"))))
    file = open_table("-")
    assert file.has("Time", "status")
    assert not file.has("time", "istate")
    assert contents(read(file)) == COHORT


def test_damaged_text_is_refused_and_never_patched(saved):
    whole = CLEAN.encode("utf-16")
    with pytest.raises(InputError, match=r"this text is damaged .*utf-16"):
        read(saved(whole[:-1]))


def test_an_accent_far_down_an_ascii_file(saved):
    table = read(saved(CLEAN.splitlines()[0] + "\n1,a,0.123456789012" * 15_000 + "\n2,décès,1"))
    assert table.columns["status"][-1] == "décès"


def test_histories_as_shipped_and_as_r_saves_them():
    table = read_table(
        datasets.path("mgus2_histories"), ["stop"], ids=["id"], states=["from"], may_be_empty=["to"]
    )
    for name, column in table.columns.items():
        np.testing.assert_array_equal(column, datasets.mgus2_histories()[name])
    msdata = read_table(Path(__file__).parents[1] / "data" / "msdata.csv", ["Tstop"], states=["from", "to"])
    assert [msdata.columns[name][2] for name in ("from", "to", "Tstop")] == ["2", "3", 3]


def test_importing_loads_no_reader():
    heavy = "{'clevercsv', 'chardet', 'pyarrow', 'pandas', 'pyreadstat', 'python_calamine'}"
    code = f"import sys, tdauc.files; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
