"""Standard errors, intervals, bands and tests. Past the standard error they are floats in both engines."""
