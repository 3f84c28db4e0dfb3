"""Turn what a script passes to the public classes into corpora and settings."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import pandas as pd
from pydantic import BaseModel, ValidationError

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.reading import read_corpus
from semcat_core.errors import InputError, first_problem
from semcat_core.io.tables.in_memory import as_file
from semcat_core.io.text import File
from semcat_core.progress import Progress

Settings = TypeVar("Settings", bound=BaseModel)

Texts: TypeAlias = Path | str | Corpus | Sequence[str] | Mapping[str, str] | pd.DataFrame
"""A path, a run's ``dataset.corpus``, a list of texts, texts by title, or a table of them."""


def corpus_from(texts: Texts | None, progress: Progress) -> Corpus:
    """The corpus of some texts, or the bundled sample."""
    if isinstance(texts, Corpus):
        return texts
    try:
        path = as_file("corpus", texts)
    except ValueError as error:
        raise InputError(f"texts: {error}") from error
    return read_corpus(path, progress=progress)


def table_from(table: Path | str | pd.DataFrame, name: str) -> File:
    """A table's file. A DataFrame is read as the CSV file ``name`` would be."""
    if not isinstance(table, pd.DataFrame):
        return File.at(table)
    content = table.to_csv(index=False).encode()
    return File(f"{name}.csv", len(content), lambda: BytesIO(content), "UTF-8")


def settings_from(kind: type[Settings], given: Mapping[str, Any]) -> Settings:
    """Settings from keyword arguments. A wrong one raises InputError."""
    try:
        return kind(**given)
    except ValidationError as error:
        raise InputError(first_problem(error)) from error
