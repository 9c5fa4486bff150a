"""Looks behind an estimate: at its weights, at its censoring, and for what needs attention."""
