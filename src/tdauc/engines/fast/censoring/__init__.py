"""A module for each censoring model, whose `fit(request, timeline)` gives a `Model`."""
