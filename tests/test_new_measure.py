"""The contributing page's steps, followed on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import tdauc

FILES = Path(__file__).parent.parent / "docs_build" / "new_measure"
TRIAL = """
from fractions import Fraction
import numpy as np
import tdauc
from tdauc import cli, exact

# At 2.5 the cases weigh 1 and 3/2, and the control 3/2: (0.1 + 1.35 + 0.75) / 4.
tied = [1, 1, 2, 3], [1, 0, 1, 0], [0.9, 0.5, 0.1, 0.5]
assert exact.absolute_error(*tied, 2.5).estimate == Fraction(11, 20)

time, status = [1, 2, 2, 3, 4, 4, 5, 7, 8], [1, 0, 2, 1, 0, 1, 1, 0, 0]
risk = [0.9, 0.3, 0.5, 0.7, 0.1, 0.2, 0.6, 0.2, 0.4]
for model in [
    tdauc.KaplanMeier(),
    tdauc.KaplanMeier(strata=list("abababaab")),
    tdauc.KaplanMeier(sample=(time, status)),
    tdauc.Cox(risk),
    tdauc.Known(before_event=[0.8] * 9, at_horizon=0.7),
    tdauc.Imputed(score_groups=1),
]:
    fast, slow = (e.absolute_error(time, status, risk, 4.5, cause=1, censoring=model) for e in (tdauc, exact))
    np.testing.assert_allclose(fast.estimate, float(slow.estimate), rtol=1e-9)
    assert str(fast).startswith("Mean absolute error")
    if not isinstance(model, tdauc.Imputed):
        np.testing.assert_allclose(fast.confidence_interval(), slow.confidence_interval(), rtol=1e-9)
first, second = (tdauc.absolute_error(time, status, r, 4.5, cause=1) for r in (risk, risk[::-1]))
assert 0 < tdauc.compare(first, second).pvalue < 1
assert "We estimated the mean absolute error" in tdauc.Report({"a": first, "b": second}).html()

flags = "--time time --status death --score risk --horizons 1826 --measure absolute-error"
assert cli.main(["auc", str(tdauc.datasets.path("pbc")), *flags.split()]) == 0
"""


def test_three_files_and_a_line_make_a_measure(tmp_path):
    package = shutil.copytree(Path(tdauc.__file__).parent, tmp_path / "tdauc")
    shutil.copytree(FILES, package, dirs_exist_ok=True)
    table = package / "estimand" / "measures" / "table.py"
    listed = table.read_text("utf-8").replace("auc.AUC,", "auc.AUC, absolute_error.ABSOLUTE_ERROR,")
    table.write_text("from tdauc.estimand.measures import absolute_error\n" + listed, "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    run = subprocess.run(
        [sys.executable, "-c", TRIAL], env=environment, capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 0, run.stderr
    assert "MAE      SE    95% interval" in run.stdout
