"""Lists, dictionaries and DataFrames as data.

Each is written once to the cache folder, under a digest of its content. A spec then names it as it
names any file, so equal data has equal keys, other processes can read it, and a saved run or an
experiment holds no more of the text than it would of a file's.
"""

import hashlib
import os
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from semcat_core.io import atomic
from semcat_core.storage import cache_dir

_COLUMNS = {
    "corpus": ["text"],
    "stimuli": ["target", "context"],
    "features": ["item"],
    "probes": ["word", "sentence", "options"],
    "gold": ["word", "category", "typicality"],
    "targets": ["word"],
}


def as_file(field: str, value: Any) -> Any:
    """A file that holds the value of one of DataSpec's fields. A path stays as it is."""
    if isinstance(value, str | bytes | os.PathLike) or not isinstance(value, Iterable):
        return value
    table = _table(field, value).rename(columns=str)
    if table.empty:
        raise ValueError("is empty")
    if field == "corpus":
        name, text = "texts.jsonl", table.to_json(orient="records", lines=True, date_format="iso")
    else:
        joiner = " " if field == "stimuli" else "; "
        cells = table.map(lambda cell: joiner.join(map(str, cell)) if _is_list(cell) else cell)
        name, text = f"{field}.csv", "\ufeff" + cells.to_csv(index=False, lineterminator="\n")
    content = text.encode(errors="replace")
    path = cache_dir() / "given" / hashlib.sha256(content).hexdigest()[:32] / name
    if not (path.is_file() and path.stat().st_size == len(content)):
        atomic.write(path, content)
    return path


def _table(field: str, value: Iterable[Any]) -> pd.DataFrame:
    names = _COLUMNS[field]
    if isinstance(value, pd.DataFrame):
        if isinstance(value.columns, pd.RangeIndex):
            return value.rename(columns=dict(enumerate(names)))
        has_index = any(value.index.names) or pd.api.types.is_string_dtype(value.index)
        return value.reset_index(allow_duplicates=True) if has_index else value
    if field == "gold" and isinstance(value, pd.Series):
        value = list(value.items())
    elif isinstance(value, Mapping) and field != "targets":
        if field == "corpus":
            return pd.DataFrame({"title": list(value), "text": list(value.values())})
        value = list(value.items())
    items = sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)
    if any(isinstance(item, os.PathLike) for item in items):
        raise ValueError("is a list of paths: give their folder, or the texts themselves")
    if items and all(isinstance(item, Mapping) for item in items):
        return pd.DataFrame(items)
    if len(names) == 1:
        return pd.DataFrame({names[0]: items})
    if not all(_is_list(item) and 2 <= len(item) <= len(names) for item in items):
        raise ValueError(f"must be a path, a DataFrame, or pairs of {names[0]} and {names[1]}")
    return pd.DataFrame(map(tuple, items)).rename(columns=dict(enumerate(names)))


def _is_list(value: Any) -> bool:
    return pd.api.types.is_list_like(value)
