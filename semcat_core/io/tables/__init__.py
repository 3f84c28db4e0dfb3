"""The one reader of users' tables.

``cells`` turns a file into rows, ``roles`` says what columns are called, and ``table`` finds the
header and gives each role a column.
"""

from semcat_core.io.tables.cells import SPREADSHEETS, TABLE_SUFFIXES, numbers
from semcat_core.io.tables.roles import ROLES, AmbiguousTable, heading
from semcat_core.io.tables.table import Table, read_table, read_tables

__all__ = [
    "ROLES",
    "SPREADSHEETS",
    "TABLE_SUFFIXES",
    "AmbiguousTable",
    "Table",
    "heading",
    "numbers",
    "read_table",
    "read_tables",
]
