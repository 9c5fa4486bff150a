from collections import Counter

from tdauc.engines.exact.fit import Fit
from tdauc.engines.exact.weights import groups
from tdauc.estimand.support import pooled_events


def value(fit: Fit, k: int) -> int:
    """How many of the concordance's pairs have equal scores."""
    events, count = fit.asked(pooled_events(fit.request.only([k]))), 0
    for t in range(len(events.request.ends)):
        cases, controls = groups(events, t)
        at_score = Counter(score for score, _ in controls)
        count += sum(at_score[score] for score, _ in cases)
    return count
