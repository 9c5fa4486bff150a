"""Example cohorts from the Mayo Clinic, by way of R's survival package (LGPL ≥ 2; see LICENSE.md here).

Each function returns a fresh dict of numpy arrays, which any estimator takes as `data=`.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tdauc.errors import InputError

__all__ = ["mgus2", "mgus2_histories", "path", "pbc", "pbcseq"]

Columns = dict[str, NDArray[Any]]


def mgus2() -> Columns:
    """1,373 patients with monoclonal gammopathy (MGUS), in whom death competes with progression.

    | Column | Meaning |
    |---|---|
    | `time` | Months from diagnosis to the first event, or to the last contact |
    | `status` | 0 censored, 1 progression to a plasma cell malignancy, 2 death without progression |
    | `age` | Years, at diagnosis |
    | `mspike` | Size of the monoclonal serum spike; patients without this value are left out |
    | `male` | 1 for men, 0 for women |
    | `any_event` | 1 for progression or death, 0 for censored |

    Credit: Mayo Clinic; Kyle et al. (2002), N Engl J Med 346:564.
    """
    return _load("mgus2")


def mgus2_histories() -> Columns:
    """The patients of `mgus2`, in the same order, as illness–death histories: one row a stay in a state.

    | Column | Meaning |
    |---|---|
    | `id` | The patient's number in R's `survival::mgus2` |
    | `start`, `stop` | Months from diagnosis |
    | `from` | "mgus", or "pcm" after progression to a plasma cell malignancy |
    | `to` | "pcm", "death", or "" where observation ended |
    | `age`, `mspike`, `male` | As in `mgus2`, at diagnosis |

    Nine patients progressed and died in the same month, so their second row has `start == stop`.

    Credit: Mayo Clinic; Kyle et al. (2002), N Engl J Med 346:564.
    """
    return _load("mgus2_histories")


def pbc() -> Columns:
    """The 312 patients of a randomised trial in primary biliary cholangitis, with their values at entry.

    | Column | Meaning |
    |---|---|
    | `time` | Days from registration to death, transplant or the end of follow-up |
    | `status` | 0 censored, 1 liver transplant, 2 death |
    | `bili` | Serum bilirubin, mg/dl |
    | `mayo` | 0.871 ln bili − 2.53 ln albumin + 0.039 age + 2.38 ln protime + 0.859 edema |
    | `risk` | `mayo` on a scale of 0 to 1: 1 − exp(−exp(mayo − 6.432)) |
    | `age` | Years |
    | `albumin` | Serum albumin, g/dl |
    | `edema` | 0 none, 0.5 untreated or resolved by treatment, 1 present despite diuretics |
    | `death` | 1 for death, 0 otherwise, so that a transplant counts as censoring |

    `mayo` and `risk` are scores to practise and test on. They are not the published Mayo model, and are
    not for clinical use. protime is the clotting time in R's `survival::pbc`.

    Credit: Mayo Clinic; Therneau and Grambsch (2000), Modeling Survival Data.
    """
    return _load("pbc")


def pbcseq() -> Columns:
    """1,945 clinic visits by the 312 patients of `pbc`, with longer follow-up: one row a visit.

    | Column | Meaning |
    |---|---|
    | `id` | The patient, 1 to 312 |
    | `day` | Days from registration to this visit |
    | `bili` | Serum bilirubin at this visit, mg/dl |
    | `albumin` | Serum albumin at this visit, g/dl |
    | `age` | Years, at registration |
    | `time` | Days from registration to the patient's death, transplant or end of follow-up |
    | `status` | How that follow-up ended: 0 censored, 1 liver transplant, 2 death |

    Credit: Mayo Clinic; Murtaugh et al. (1994), Hepatology 20:126.
    """
    return _load("pbcseq")


def path(name: str) -> Path:
    """The CSV file behind the function of this name, for the command line or another program."""
    files = {file.stem: file for file in Path(__file__).parent.glob("*.csv")}
    if name not in files:
        raise InputError("no-such-cohort", "name", name=name, names=", ".join(sorted(files)))
    return files[name]


def _load(name: str) -> Columns:
    rows = np.genfromtxt(path(name), delimiter=",", names=True, dtype=None, encoding="utf-8")
    return {column: rows[column].copy() for column in rows.dtype.names or ()}
