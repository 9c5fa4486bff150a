"""Times calls side by side, and lays out the results."""

import timeit

SHORTEST_RUN = 0.02  # seconds; quicker calls are repeated to fill it


def best_times(*calls, rounds=7, patience=12.0):
    """The best time of each call, in seconds. A call stops taking turns once it has used up its patience."""
    firsts = [timeit.timeit(call, number=1) for call in calls]
    best, spent = list(firsts), list(firsts)
    for _ in range(rounds):
        for place, call in enumerate(calls):
            if spent[place] < patience:
                number = max(1, int(SHORTEST_RUN / best[place]))
                elapsed = timeit.timeit(call, number=number)
                best[place], spent[place] = min(best[place], elapsed / number), spent[place] + elapsed
    return best


def duration(seconds):
    value, unit = (seconds, "s") if seconds >= 0.9995 else (seconds * 1e3, "ms")
    return f"{value:.3g}\N{NO-BREAK SPACE}{unit}"


def against_target(value, *, at_least=None, at_most=None, unit="×"):
    """The cells for a figure, its target, and whether it is met."""
    met = value >= at_least if at_most is None else value <= at_most
    target = f"≥ {at_least}" if at_most is None else f"≤ {at_most}"
    places = 2 if value < 1 or round(value, 1) in (at_least, at_most) else 1
    return [f"{value:.{places}f}{unit}", f"{target}{unit}", "yes" if met else "**no**"]


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
