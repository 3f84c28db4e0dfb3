"""Read a table as people save it."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd


def read_table(path: Path, required: Sequence[str]) -> pd.DataFrame:
    """A table of strings with lower-case column names, indexed by each row's line in the file."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    table.columns = table.columns.str.strip().str.lower()
    return table.set_axis(table.index + 2)
