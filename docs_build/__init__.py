"""Builds the documentation site: runs its examples, and writes its reference pages from the package."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
