"""The population that an estimate is about."""

from dataclasses import dataclass, field

import numpy as np

from tdauc.estimand.columns import BY_HORIZON, CODES, Columns
from tdauc.numeric import Array, Number

# How a subject's follow-up ended.
CENSORED, TARGET, COMPETING = 0, 1, 2


@dataclass(frozen=True, eq=False)
class Cohort(Columns):
    time: Array
    ending: Array = field(metadata=CODES)
    score: Array = field(metadata=BY_HORIZON, compare=False)
    weight: Array | None = None  # sampling weights, all positive
    # Where each subject is in the input, if not all rows are here.
    rows: Array | None = field(default=None, metadata=CODES)
    # Who is in the target state at τ, which makes a followed subject a case.
    occupies: Array | None = field(default=None, metadata=CODES | BY_HORIZON)
    # Scores that change with time, with a row for each of the request's `steps`. `score` is then the last.
    curves: Array | None = field(default=None, compare=False)

    @property
    def size(self) -> int:
        return len(self.time)

    def score_at(self, k: int) -> Array:
        return self.score if self.score.ndim == 1 else np.asarray(self.score[k])

    def followed(self, end: Number, inclusive: bool) -> Array:
        """Who is known to be event-free at τ. With a column of τ, a row for each."""
        followed: Array = self.time > end
        if inclusive:
            followed |= (self.time == end) & (self.ending == CENSORED)
        return followed
