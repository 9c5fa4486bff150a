"""The bootstrap shares out its replicates, shows its progress, and goes on past those that fail."""

import io
from contextlib import redirect_stderr
from threading import current_thread
from unittest.mock import patch

import joblib
import numpy as np
from tqdm import tqdm

import tdauc
from tdauc.estimand.sampling.subjects import Subjects

COHORT = [1, 2, 3, 4, 5, 6], [1, 0, 1, 1, 0, 0], [9, 4, 5, 7, 5, 1]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_progress_shows_on_a_terminal_and_is_wiped():
    with redirect_stderr(Terminal()) as screen, patch.object(tqdm, "update") as update:
        tdauc.auc(*COHORT, 3).bootstrap(60, rng=0)
    *_, bar, wiped, end = screen.getvalue().split("\r")
    assert bar.startswith("Bootstrap:")
    assert ("0/60" in bar, wiped.strip(), end) == (True, "", "")
    steps = [call.args[0] for call in update.call_args_list]
    assert sum(steps) == 60
    assert 1 < min(steps) <= max(steps) < 30
    with redirect_stderr(io.StringIO()) as file:
        tdauc.auc(*COHORT, 3).bootstrap(2, rng=0)
    assert not file.getvalue()


def test_workers_do_the_drawing():
    def draw(*_):
        assert current_thread() is not caller
        return np.arange(6)

    caller, result = current_thread(), tdauc.auc(*COHORT, 3)
    with joblib.parallel_config("threading"), patch.object(Subjects, "draw", draw):
        assert result.bootstrap(2, n_jobs=2).replicates.tolist() == [result.estimate] * 2


def test_a_replicate_whose_model_cannot_be_fitted_stops_no_other():
    result = tdauc.auc(*COHORT, 3, censoring=tdauc.Cox([0, 2, 1, 4, 2, 2]))
    constant, everyone = np.array([0, 1, 1, 4, 5, 5]), np.arange(6)
    with patch.object(Subjects, "draw", side_effect=[constant, everyone]):
        np.testing.assert_array_equal(result.bootstrap(2).replicates, [np.nan, result.estimate])
