import csv
import io
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from tdauc.errors import InputError
from tdauc.files.reading import ROLES
from tests.files.shorthand import read_table

PIECES = [*"019.,;\t\n\r \"'-+e/%|\\\0é−", "NA", "TRUE", "1,234", "0.5", "inf", "1e400", "9" * 20, "1_0", "a"]
PIECES += ["--", "2020-01-02", "3/4/2020", "2 days", "1:00:00", "0:a", "#", "Max", "\x1e"]
STARTS = [b"", b"a,b\n", b"a;b\n1;2\n", b"\xff\xfe", b"\x1f\x8b", b"PK\3\4", b"PAR1\x15", b"$FL2@"]
cells = st.lists(st.sampled_from(PIECES), max_size=3).map("".join) | st.sampled_from(["1", "2.5", "3,5", ""])
rows = st.lists(st.lists(cells, min_size=2, max_size=2), max_size=5)
roles = st.sampled_from([*ROLES, "may_be_empty", "sparse"])
options = st.fixed_dictionaries(
    {"exact": st.booleans(), "drop_missing": st.booleans(), "decimal": st.sampled_from([None, ".", ","])}
)


def outcome(path, role_a, role_b, options):
    """The values and their rows' numbers, or None for a refusal. Any other error escapes."""
    asked = {role_a: ["a"], role_b: ["b"]} if role_a != role_b else {role_a: ["a", "b"]}
    with suppress(InputError):
        table = read_table(path, **asked, **options)
        assert len(table.columns["a"]) == len(table.columns["b"]) == len(table.lines)
        assert table.label("a", "1") is not None
        return {name: column.tolist() for name, column in table.columns.items()}, table.lines.tolist()
    return None


def as_csv(rows, separator, quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    return text.getvalue()


@given(st.sampled_from(STARTS), st.binary(), roles, roles, options)
def test_any_bytes_give_a_table_or_an_input_error(saved, start, junk, role_a, role_b, options):
    outcome(saved(start + junk), role_a, role_b, options)


@given(rows, st.sampled_from(",;\t| "), roles, roles, options)
def test_any_cells_give_a_table_or_an_input_error(saved, rows, separator, role_a, role_b, options):
    outcome(saved("\n".join(map(separator.join, [["a", "b"], *rows]))), role_a, role_b, options)


@given(rows, st.sampled_from(",;\t"), roles, roles, options)
def test_an_empty_row_changes_nothing(saved, rows, separator, role_a, role_b, options):
    text = as_csv([["a", "b"], ["1", "2"], *rows], separator)
    tidy = outcome(saved(text), role_a, role_b, options)
    assert tidy == outcome(saved(text + " \n"), role_a, role_b, options)


@given(rows, st.sampled_from(",;\t"), st.sampled_from(".,"))
def test_whole_columns_and_single_cells_give_the_same_numbers(saved, rows, separator, mark):
    # An exact reading takes the cells one by one. Only it accepts fractions.
    path = saved(as_csv([["a", "b"], ["1", "2"], *rows], separator).replace("/", ""))
    options = {"decimal": mark, "drop_missing": True}
    quick, exact = (
        outcome(path, "numbers", "numbers", options | {"exact": exact}) for exact in (False, True)
    )
    assert (quick is None) == (exact is None)
    if quick:
        assert [list(map(float, x)) for x in quick[0].values()] == [
            list(map(float, x)) for x in exact[0].values()
        ]


@given(rows, st.sampled_from(",;\t|"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_text_comes_back_as_python_s_own_writer_wrote_it(saved, rows, separator, quoting):
    rows = [[f"<{cell}>".replace("\r", "").replace("\0", "") for cell in row] for row in [["", ""], *rows]]
    path = saved(as_csv([["a", "b"], *rows], separator, quoting))
    columns = read_table(path, ids=["a", "b"], encoding="utf-8").columns
    assert list(map(list, zip(columns["a"].tolist(), columns["b"].tolist(), strict=True))) == rows


@given(
    st.lists(st.tuples(st.floats(-1e15, 1e15), st.integers(-(2**63) + 1, 2**63 - 1)), max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_numbers_come_back_bit_for_bit(saved, pairs, separator, mark, quoting, encoding):
    pairs = [*pairs, (0.5, 1)]
    text = as_csv([["a", "b"], *([repr(a).replace(".", mark), b] for a, b in pairs)], separator, quoting)
    columns = read_table(saved(text.encode(encoding)), ["a", "b"]).columns
    assert list(zip(columns["a"].tolist(), columns["b"].tolist(), strict=True)) == pairs
