"""Measurements of speed, memory and coverage. `python -m benchmarks` writes them to the docs."""
