"""What cells mean, and what the reader says when it cannot tell."""

import gzip
from fractions import Fraction

import pytest

from tdauc import datasets
from tdauc.errors import InputError
from tdauc.files.sheet import TOP_ROWS
from tests.files.shorthand import read_table


@pytest.fixture
def column(saved):
    """Reads cells as the column "x", in the given role."""

    def read(role, *cells, separator="\t", **options):
        text = "".join(
            f"{row}{separator}{cell}\n"
            for row, cell in zip(["n", *"1" * len(cells)], ["x", *cells], strict=True)
        )
        return read_table(
            saved(text), **{"numbers": ["n"]} | {role: ["x", *["n"] * (role == "numbers")]}, **options
        )

    return read


@pytest.mark.parametrize(
    ("role", "cells", "values"),
    [
        ("numbers", ["9007199254740993", "9007199254740992"], [2**53 + 1, 2**53]),
        ("numbers", ["9007199254740993", "1.0"], [2**53 + 1, 1]),
        ("numbers", ["1e3", "2.0"], [1000, 2]),
        ("numbers", ["1e300", "2"], [1e300, 2.0]),
        ("numbers", ["TRUE", "false"], [1, 0]),
        ("numbers", ["1,234", "0,5"], [1.234, 0.5]),
        ("numbers", ["1,234,567", "0.5"], [1234567.0, 0.5]),
        ("numbers", ["1.234,5", "7"], [1234.5, 7.0]),
        ("numbers", ["12%", "0", "7.5 %"], [0.12, 0.0, 0.075]),
        ("labels", ["0:LIVING", "1:DECEASED"], [0, 1]),
        ("labels", ['"a, ""b"""', ' "c"', '"c "" d"'], ['a, "b"', "c", 'c " d']),
        ("labels", ["0", "1.0", " 2"], [0, 1, 2]),
        ("labels", ["TRUE", "False"], [True, False]),
        ("labels", ["DEAD", "dead", "dead", "none"], ["dead", "dead", "dead", "none"]),
        ("ids", ["7", "12"], [7, 12]),
        ("ids", ["7", "007"], ["7", "007"]),
        ("ids", ["1.1", "1.10"], ["1.1", "1.10"]),
        ("ids", ["a", " A"], ["a", "A"]),
        ("either", ["1.5", "2"], [1.5, 2.0]),
        ("either", ["1", "2", "3a"], ["1", "2", "3a"]),
        ("may_be_empty", ["2", "", "NA", "2.0"], ["2", "", "", "2"]),
        ("may_be_empty", ["", ""], ["", ""]),
    ],
)
def test_values_and_their_types(column, role, cells, values):
    found = column(role, *cells).columns["x"].tolist()
    assert found == values
    assert list(map(type, found)) == list(map(type, values))


def test_exact_numbers_keep_every_digit(column):
    table = column("numbers", "5/6", "0.1", "1e-3", "0.12345678901234567890123", exact=True)
    long = Fraction(12345678901234567890123, 10**23)
    assert table.columns["x"].tolist() == [Fraction(5, 6), Fraction(1, 10), Fraction(1, 1000), long]
    assert column("labels", "0", "1", exact=True).columns["x"].dtype.kind == "i"


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (["400", "1,234"], {}, r"'1,234' is ambiguous: it could be 1234 or 1\.234.*`decimal="),
        (["0.5", "1,234"], {}, "'1,234' is ambiguous"),
        (["0,5", "1.234"], {}, r"'1\.234' is ambiguous"),
        (["400", "1.234"], {"separator": ";"}, r"'1\.234' is ambiguous"),
        (["0.5", "0,5"], {}, "'0,5' does not fit the decimal mark"),
        (["1", "12,5"], {"decimal": "."}, "'12,5' does not fit"),
        (["1", "5/6"], {}, "'5/6' is a fraction.*`exact=True`"),
        (["1", "5/0"], {"exact": True}, "'5/0' is not a finite number"),
        (["1", "1e999999999"], {"exact": True}, "'1e999999999' is not a finite number"),
        (["1", "1e999"], {}, "'1e999' is beyond the range"),
        (["1", "9" * 5000], {"exact": True}, r"'9+\.\.\.9+' is too long"),
        (["1.5", "Inf"], {}, "'Inf' is not a finite number"),
        (["1", "2024-03-01"], {}, "'2024-03-01' is not a finite number"),
        (["12", "12%"], {}, "'12%' is a percentage, but '12' is not"),
        (["1", "10²"], {}, "'10²' is not a finite number"),
        *(
            (["1.5", gap], {}, "the value is missing.*`drop_missing=True`")
            for gap in ["", "NA", ".", "NaN", "#N/A", "--", "'--", "[Not Available]"]
        ),
    ],
)
def test_bad_numbers_are_refused_with_their_place(column, cells, options, message):
    with pytest.raises(InputError, match=rf"cohort\.csv: line 3, column 'x': {message}"):
        column("numbers", *cells, **options)


@pytest.mark.parametrize(("decimal", "values"), [(".", [1234, 2.345]), (",", [1.234, 2345])])
def test_a_stated_mark_settles_ambiguous_numbers(column, decimal, values):
    assert column("numbers", "1,234", "2.345", decimal=decimal).columns["x"].tolist() == values


def test_numbers_may_change_form_below_the_sample(column):
    whole = ["1"] * TOP_ROWS
    assert column("numbers", *whole, "1.5").columns["x"][-1] == 1.5
    with pytest.raises(InputError, match=f"line {TOP_ROWS + 2}.*ambiguous"):
        column("numbers", *whole, "1.234", separator=";")


def test_one_typo_does_not_make_a_covariate_categorical(column):
    with pytest.raises(InputError, match="line 12, column 'x': '6o'"):
        column("either", *map(str, range(50, 60)), "6o")


def test_states_are_spelled_alike_across_columns(saved):
    table = read_table(saved("from,to\nwell,ILL\nill,dead\nill,\n"), states=["from"], may_be_empty=["to"])
    assert table.columns["to"].tolist() == ["ill", "dead", ""]
    assert table.label("from", "Dead") == "dead"


@pytest.mark.parametrize(
    ("cells", "typed", "value"),
    [
        (["Death", "Alive"], " death", "Death"),
        (["Death", "Alive"], "0", "0"),
        (["Death", "0"], "0.0", "0"),
        (["0", "2"], "2", 2),
        (["0", "2"], "3", 3),
        (["0", "2"], "death", "death"),
        (["0", "1"], "TRUE", 1),
        (["TRUE", "FALSE"], "true", True),
        (["TRUE", "FALSE"], "0", False),
    ],
)
def test_typed_labels(column, cells, typed, value):
    found = column("labels", *cells).label("x", typed)
    assert (found, type(found)) == (value, type(value))


def test_dropped_rows_are_counted_and_others_numbered_as_the_file_counts_them(saved):
    text = "Title\n\nt,s,unused\n1,0,\nNA,oops,x\n\n3,.,x\n,,x\n5,1,NA\n"
    table = read_table(saved(text), ["t"], ["s"], drop_missing=True)
    assert table.dropped == 3
    assert table.lines.tolist() == [4, 9]
    assert table.columns["s"].tolist() == [0, 1]


def test_a_column_in_two_roles_is_numbers(saved):
    table = read_table(saved("t,s\n1,TRUE\n2,FALSE\n"), ["s"], ["s"], either=["s"])
    assert table.columns["s"].dtype.kind == "i"


def test_an_exact_name_wins_over_another_case(saved):
    assert read_table(saved("t,T\n1,2\n"), ["T"]).columns["T"].tolist() == [2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("\n \n", "it is empty"),
        ("time,status\n", "no rows below"),
        ("Trial\ntiem,status\n1,0\n", "no column 'time'. Did you mean 'tiem'?"),
        ("1,0\n2,1\n", "no column 'time'. The columns are '1', '0'"),
        ("time,status,time\n1,0,2\n", "columns 1 and 3 are each named 'time'"),
        ("time,status\n1,0\n2\n3,1\n", r"line 3 has 1 cell\(s\) where the table has 2"),
        ("time,status\n1,5,0\n2,5,1\n", r"line 2 has 3 cell\(s\)"),
        ('id,time,status\n"a",1,5,0\n"b",2,5,1\n', r"line 2 has 4 cell\(s\)"),
        ('time,status,note\n1,0,a\n2,1,"5 inch\n3,1,b\n', "line 3 cannot be read: a quote is left open"),
        ("time,status\n1,\n2,\n", "column 'status' has no values"),
        ("time,status\n1,NA\nNA,1\n", "every row has a missing value"),
        ("time,status\n1,a\n2," + "b" * 300, "line 3, column 'status'.*too long to be a label"),
        ('time,status,note\n2,1,"5 inch\n3,1,b\n4,0,"c"\n', "line 2 cannot be read: a quote is left open"),
        (gzip.compress(datasets.path("pbc").read_bytes(), mtime=0)[:99], "cannot be read"),
        (bytes(range(256)), "no table in a format"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_unusable_files(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(content), ["time"], ["status"], drop_missing=True)


def test_unusable_arguments(saved, tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_table(tmp_path, ["time"])
    with pytest.raises(InputError, match=r"absent\.csv: cannot be read"):
        read_table(tmp_path / "absent.csv", ["time"])
    with pytest.raises(InputError, match="Only a workbook has sheets"):
        read_table(saved("a,b\n1,2\n"), ["a"], sheet="data")
