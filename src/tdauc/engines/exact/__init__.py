"""The exact engine: Fractions, written to be read beside the formulas."""
