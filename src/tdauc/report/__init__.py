"""Several results as one report: as text, as JSON, or as a page for a paper."""
