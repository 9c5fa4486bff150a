"""Puts requests to an engine, and joins its answers into integrals and differences."""
