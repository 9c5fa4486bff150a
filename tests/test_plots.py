"""The pictures show the results' own numbers."""

import io

import numpy as np
import pytest
from matplotlib.figure import Figure

import tdauc
from tdauc import datasets
from tdauc.presentation.plots.canvas import series_on

PBC = datasets.pbc()
SEVEN = [1, 2, 3, 4, 5, 6, 7], [1, 0, 1, 1, 0, 1, 0], [9, 3, 5, 7, 5, 2, 8]


@pytest.fixture
def ax():
    return Figure().add_subplot()


def auc(score="bili", horizons=(3000, 1000, 2000), **options):
    return tdauc.auc("time", "death", score, horizons, data=PBC, **options)


def area(vertices):
    x, y = vertices.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def extent(collection):
    heights = np.concatenate([path.vertices[:, 1] for path in collection.get_paths()])
    return heights.min(), heights.max()


def test_the_curve_its_band_and_the_numbers_at_risk(ax):
    result = auc()
    assert result.plot(ax=ax) is ax
    (line,) = series_on(ax)
    assert line.get_xydata().tolist() == sorted(map(list, zip(result.horizons, result.estimate, strict=True)))
    low, high = result.band(rng=0)
    assert extent(ax.collections[0]) == pytest.approx((low.min(), high.max()))
    counts = [str(np.sum(PBC["time"] >= horizon)) for horizon in (1000, 2000, 3000)]
    assert [text.get_text() for text in ax.texts] == ["At risk", *counts]


def test_those_whose_time_is_the_horizon_are_at_risk_there(ax):
    tdauc.auc(*SEVEN, [3, 5]).plot(ax=ax)
    assert [text.get_text() for text in ax.texts] == ["At risk", "5", "3"]


def test_uneven_horizons_keep_their_own_ticks_where_labels_have_room(ax):
    auc(horizons=[360, 365, 730, 1095, 4000]).plot(ax=ax)
    assert ax.get_xticks().tolist() == [365, 730, 1095, 4000]


def test_a_legend_covers_no_curve(ax):
    for score in "bili", "albumin":
        auc(score, 1000).roc().plot(ax=ax, label=score)
    ax.figure.draw_without_rendering()
    assert ax.get_legend().get_window_extent().y0 >= ax.bbox.y1


def test_overlaid_models_differ_in_more_than_colour_and_share_their_counts(ax):
    auc().plot(ax=ax, label="old", unit="days")
    auc("mayo").plot(ax=ax, label="new")
    old, new = series_on(ax)
    assert all(old.properties()[look] != new.properties()[look] for look in ("color", "linestyle", "marker"))
    assert [text.get_text() for text in ax.get_legend().texts] == ["old", "new"]
    assert (len(ax.texts), ax.get_xlabel()) == (4, "Horizon (days)")
    auc(landmark=365).plot(ax=ax)
    assert len(ax.texts) == 8


def test_labels_stay_text(ax):
    import matplotlib

    label = r"_cost $\notacommand$ <b>"
    auc().plot(ax=ax, label=label, unit="$1 or $2")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(svg := io.StringIO(), format="svg")
    assert r"_cost $\notacommand$ &lt;b&gt;" in svg.getvalue()
    assert "Horizon ($1 or $2)" in svg.getvalue()


def test_a_single_horizon_has_a_bar(ax):
    result = auc(horizons=1000)
    result.plot(ax=ax)
    assert extent(ax.collections[-1]) == pytest.approx(result.confidence_interval())
    assert ax.get_ylim()[1] > result.confidence_interval().high


def test_bootstrap_limits(ax):
    result = auc(censoring=tdauc.Imputed(score_groups=2), horizons=[1000, 2000])
    resampled = result.bootstrap(10, rng=0)
    result.plot(ax=ax, interval=resampled)
    low, high = resampled.confidence_interval()
    assert extent(ax.collections[0]) == pytest.approx((low.min(), high.max()))
    with pytest.raises(tdauc.InputError, match="this result's bootstrap"):
        auc().plot(ax=ax, interval=resampled)


@pytest.mark.parametrize(
    "make",
    [
        lambda: auc(censoring=tdauc.Imputed(score_groups=2)),
        lambda: auc(horizons=[0, 1000, 9000], undefined="nan"),
        lambda: auc(horizons=[0], undefined="nan"),
        lambda: tdauc.exact.auc(*SEVEN, [1, 4.5]),
        lambda: tdauc.brier("time", "death", ["risk", "risk"], [1000, 2000], data=PBC),
        lambda: tdauc.concordance(*SEVEN),
        lambda: tdauc.compare(auc(), auc("mayo")),
        lambda: tdauc.compare(auc().integrate(), auc("mayo").integrate()),
    ],
)
def test_awkward_results_still_plot(ax, make):
    result = make()
    result.plot(ax=ax).figure.draw_without_rendering()
    expected = np.sort(np.array(result.estimate, dtype=float, ndmin=1))
    np.testing.assert_array_equal(np.sort(series_on(ax)[0].get_ydata()), expected)


def test_a_long_curve_is_drawn_whole_with_a_band_at_some_horizons(ax):
    time, score = np.random.default_rng(0).random((2, 400))
    curve = tdauc.auc_curve(time, np.ones(400, int), score)
    curve.plot(ax=ax)
    (line,) = series_on(ax)
    assert (len(line.get_xdata()), line.get_drawstyle()) == (399, "steps-post")
    assert 100 < len(np.unique(ax.collections[0].get_paths()[0].vertices[:, 0])) <= 300


def test_the_area_under_the_drawn_roc_curve_is_the_auc(ax):
    tdauc.exact.auc(*SEVEN, 4.5).roc().plot(ax=ax, label="x")
    x, y = series_on(ax)[0].get_data()
    assert -np.trapezoid(y, x) == pytest.approx(12 / 17)
    assert ax.get_legend().texts[0].get_text() == "x (AUC 0.706)"


def test_the_weights(ax):
    tdauc.auc(*SEVEN, 4.5).diagnostics.plot(ax=ax)
    cases, controls = (line.get_xydata() for line in series_on(ax))
    np.testing.assert_allclose(cases, [[1, 1], [3, 1.2], [4, 1.2]])
    np.testing.assert_allclose(controls, [[5, 1.2], [6, 1.2], [7, 1.2]])


def test_thinning_many_weights_keeps_the_outlier(ax):
    weight = np.append(np.ones(4999), 50)
    tdauc.binary_auc(np.arange(5000) % 2, np.arange(5000), weight).diagnostics.plot(ax=ax)
    cases = series_on(ax)[0].get_ydata()
    assert (cases.max(), len(cases) < 200) == (50, True)


def test_the_cells_of_the_pair_grid_have_the_pairs_weights(ax):
    tdauc.auc(*SEVEN, 4.5).explain().plot(ax=ax)
    shaded, cells = ([area(path.vertices) for path in part.get_paths()] for part in ax.collections)
    assert sum(shaded) == pytest.approx(12 / 17)
    assert sorted(cells) == pytest.approx([5 / 51] * 3 + [6 / 51] * 6)


def test_a_line_for_each_horizon_across_landmarks(ax):
    visits = tdauc.Measurements("id", "day", "bili")
    options = {"data": datasets.pbcseq(), "cause": 2, "controls": "non-case"}
    result = tdauc.landmark_auc("id", "time", "status", visits, [730, 0], [1000, 2000], **options)
    result.plot(ax=ax)
    np.testing.assert_array_equal([line.get_ydata() for line in series_on(ax)], result.estimate[::-1].T)
    assert ax.texts[1].get_text() == "312"
