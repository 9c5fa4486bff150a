"""A module for each censoring model, whose `fit(request, subjects)` gives a `Model`."""
