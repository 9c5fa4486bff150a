"""How the subjects were sampled: the independent units behind a variance, a band and a bootstrap."""
