"""The fast engine: numpy, with one sort of the times and one of the scores."""
