"""Which pairs of labels are taken for one label, written twice."""

import pytest

from tdauc.inputs.labels import nearly_equal

ALIKE = [
    *[("1", 1), ("1.0", " 01"), (-2, "-2.")],
    *[("CVDeath", "cv death"), ("heartFailure", "heart_failure"), ("Straße", "STRASSE"), (True, "true")],
    *[("dead", "Deceased"), ("cancer death", "cancer died"), ("cancerDeath", "cancer died")],
    *[("relapse", "relaps"), ("relapse", "elapse"), ("relapse", "relpse"), ("relapse", "relapze")],
    *[("relapse", "relaspe"), ("relapse", "erlapse"), ("late relapse", "late relpse")],
    *[("ill", "lil"), ("well", "wel"), ("well", "will"), ("STROKE", "strok")],
]
DIFFERENT = [
    *[(1, 2), ("1", "2"), ("1", -1), ("1.5", 15), (1, 1.0), (True, "truth"), ("?", "!"), ("1", "a")],
    *[("stage 1", "stage 2"), ("type 1001", "type 1002"), ("stage viii", "stage vii"), ("xiii", "viii")],
    *[("ER+", "ER-"), ("<50", ">50"), ("MI", "IM"), ("ill", "all"), ("ill", "il"), ("dead", "alive")],
    *[("relapse", "collapse"), ("relapse", "relap"), ("relapse", "relespa"), ("relapse", "relaxxe")],
    *[("death", "cancer death"), ("late relapse", "lat relapze"), ("death", "death 2")],
]


@pytest.mark.parametrize("pair", ALIKE + DIFFERENT)
def test_a_pair_of_labels(pair):
    assert nearly_equal(*pair) == nearly_equal(*pair[::-1]) == (pair in ALIKE)
