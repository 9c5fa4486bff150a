"""Reads tables as people save them, and writes results without harming anything."""

from tdauc.files.opening import TableFile, open_table
from tdauc.files.reading import read_table
from tdauc.files.table import Table
from tdauc.files.writing import check_output, csv_text, write_whole

__all__ = ["Table", "TableFile", "check_output", "csv_text", "open_table", "read_table", "write_whole"]
