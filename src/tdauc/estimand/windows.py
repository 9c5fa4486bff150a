"""The ranges of time over which an incident AUC is averaged."""

from typing import Any

import numpy as np

from tdauc.errors import InputError
from tdauc.estimand.measures.brier import BRIER
from tdauc.estimand.measures.incident_window import INCIDENT_WINDOW
from tdauc.estimand.request import Request
from tdauc.estimand.support import observed_range
from tdauc.inputs.clocks import horizon_ends
from tdauc.inputs.reader import read_amount
from tdauc.numeric import fraction, fractions


def with_windows(request: Request, window: Any) -> Request:
    """Each horizon's window, cut short where it reaches past the origin or the follow-up."""
    window = read_amount(window, "window", exact=request.exact)
    if request.cohort.score.ndim > 1:
        raise InputError("window-needs-one-score", "score")
    centres, half = fractions(request.horizons), fraction(window) / 2
    starts, ends = (
        horizon_ends(request.estimand.landmark or 0, edge.astype(request.ends.dtype), request.cohort.time)
        for edge in (np.maximum(centres - half, 0), centres + half)
    )
    if len(followed := observed_range(request.measuring(BRIER)).ends):  # which needs neither group
        ends = np.maximum(starts, np.minimum(ends, followed[-1]))
    request = request.with_options(measure=INCIDENT_WINDOW.name, window=window)
    return request._replace(starts=starts, ends=ends).check_model()
