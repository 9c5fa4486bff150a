"""One cohort, saved in many ways, always reads the same."""

import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path
from signal import SIG_DFL, SIGINT, default_int_handler, getsignal, signal

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tdauc import datasets
from tdauc.errors import InputError
from tdauc.files.opening import open_table
from tests.files.shorthand import read_table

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


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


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
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped({"__MACOSX/._c.csv": "x", "./data/c.csv": CLEAN}),
    "write.table with commas": each_line(lambda n, line: f'"{n}",{line}' if n else line),
    "write.table without quotes": each_line(lambda n, line: f"p{n}\t{line}" if n else line, separated("\t")),
    "comments": "#Time\tStatus\tRisk A\n#NUMBER\tSTRING\tNUMBER\n" + separated("\t"),
    "a title of two lines": '"Trial\nof 2020",x\n' + CLEAN,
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
    assert (contents(table), table.dropped) == ({"a": [2**53 + 1], "b": [0.5]}, 2)


@pytest.mark.parametrize("version", [114, 118])
def test_stata_in_single_precision(tmp_path, version):
    import pandas as pd

    frame = pd.DataFrame(COHORT).astype({"risk_a": "float32"})
    frame.to_stata(tmp_path / "c.dta", write_index=False, version=version)
    assert contents(read(tmp_path / "c.dta")) == COHORT


@pytest.mark.parametrize(
    ("start", "module", "extra"),
    [
        (b"\xd0\xcf\x11\xe0", "python_calamine", "excel"),
        (b"$FL2@", "pyreadstat", "stata"),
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
    with pytest.raises(InputError, match=r"cannot be read as UTF-16.*`encoding`"):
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
    heavy = "{'chardet', 'pyarrow', 'pandas', 'pyreadstat', 'python_calamine'}"
    code = f"import sys, tdauc.cli.demo; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_reading_text_does_not_load_pandas(saved):
    flags = ["--time", "time", "--status", "status", "--score", "x", "--horizons", "2", "--drop-missing"]
    words = ["auc", str(saved("time,status,x\n1,1,2\n\n2,1,NA\n3,0,1\n")), *flags]
    code = f"import sys; from tdauc.cli import main; sys.exit(main({words}) or 'pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_one_accent_in_windows_1252(saved):
    text = datasets.path("pbc").read_text().replace(",age,", ",âge,")
    assert read_table(saved(text.encode("cp1252")), ["âge"]).columns["âge"][0] == 58.7652


def test_another_encoding_must_be_named(saved):
    path = saved("時間,x\n1,2\n".encode("shift_jis"))
    with pytest.raises(InputError, match="`encoding`"):
        read_table(path, ["時間", "x"])
    assert read_table(path, ["時間", "x"], encoding="shift_jis").columns["時間"].tolist() == [1]
    with pytest.raises(InputError, match="unknown encoding"):
        read_table(path, ["x"], encoding="martian")


@pytest.mark.parametrize("separator", " ,\t;")
@pytest.mark.parametrize("quote", ['"', ""])
def test_every_form_of_write_table(saved, separator, quote):
    rows = [["'t'", "'x'"], ["'1'", "5", "9"], ["'2'", "7", "NA"], ["'3'", "6", "8"]]
    text = "\n".join(map(separator.join, rows)).replace("'", quote)
    assert contents(read_table(saved(text), ["t", "x"], drop_missing=True)) == {"t": [5, 6], "x": [9, 8]}


def test_aligned_columns(saved):
    table = read_table(saved('  t   who\n  5   "a  b"  \n 17   c\n'), ["t"], ids=["who"])
    assert contents(table) == {"t": [5, 17], "who": ["a  b", "c"]}


def test_lines_are_counted_past_a_cell_of_several(saved):
    assert read_table(saved('t,note\n1,"a\n\nb"\n\n2,c\n'), ["t"]).lines.tolist() == [2, 6]


@pytest.mark.parametrize("writer", ["write_sav", "write_xport"])
def test_spss_and_sas_transport(tmp_path, writer):
    import pandas as pd
    import pyreadstat

    frame = pd.DataFrame(COHORT)
    getattr(pyreadstat, writer)(frame, tmp_path / "c")
    assert contents(read(tmp_path / "c")) == COHORT


def test_limits_on_archives_and_lines(saved, monkeypatch):
    with pytest.raises(InputError, match="holds 2 files"):
        read(saved(zipped({"a.csv": CLEAN, "b.csv": CLEAN})))
    with pytest.raises(InputError, match="a line is longer than 4 MB"):
        read(saved(CLEAN + "x" * 4_000_001 + "\n" + CLEAN))
    with pytest.raises(InputError, match="more than 100,000 cells"):
        read(saved(CLEAN.replace("\n", "," * 100_000 + "\n")))
    monkeypatch.setattr("tdauc.files.unpacking.LARGEST_UNPACKED", 50)
    for packed in gzip.compress(CLEAN.encode()), zipped({"a.csv": CLEAN}), workbook(data=ROWS):
        with pytest.raises(InputError, match="unpacks to more than"):
            read(saved(packed))


def test_a_table_of_20_000_genes(saved):
    rows = [
        [f"g{k}" for k in range(20_000)],
        *([f"{k + row}.123456789012345" for k in range(20_000)] for row in (0, 1)),
    ]
    table = read_table(saved("\n".join(map("\t".join, rows))), ["g0", "g19999"])
    assert table.columns["g19999"].tolist() == [19999.123456789012345, 20000.123456789012345]


def test_ctrl_c_does_not_wait_for_a_workbook(saved, monkeypatch):
    during, path = [], saved(workbook(data=ROWS))

    def fail(rows):
        during.append(getsignal(SIGINT))
        raise ValueError

    monkeypatch.setattr("tdauc.files.stored.Worksheet", fail)
    previous = signal(SIGINT, default_int_handler)
    with pytest.raises(InputError):
        read(path)
    assert (during, signal(SIGINT, previous)) == ([SIG_DFL], default_int_handler)
