"""Time beside the count of documents: the child's age, or another number that dates each text."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from semcat_core.corpus import columns
from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError, excerpt

AGE = "age_months"
"""The column that dates a corpus unless another is chosen."""

OLDEST_CHILD = 216
"""An age of more months than this is taken for an adult's, or for a slip."""

_OUR_COLUMNS = {"model", "documents", "class", "f1", "seed", "order", "part", "condition", "word"}


def time_column(corpus: Corpus, chosen: str | None) -> str | None:
    """The name of the column that dates a corpus, if one does."""
    if not chosen:
        name = columns.column_name(corpus, AGE)
        return name if name and np.isfinite(text_times(corpus, name)).any() else None
    if not np.isfinite(text_times(corpus, chosen)).any():
        example = next(cell for cell in columns.column(corpus, chosen) if cell is not None)
        raise InputError(f"the time column {excerpt(chosen)} holds {excerpt(example)}, not numbers")
    return columns.column_name(corpus, chosen)


def text_times(corpus: Corpus, name: str) -> np.ndarray:
    """(texts,) each one's time by a column, or NaN."""
    return columns.as_numbers(columns.column(corpus, name))


def dated(documents: Documents, corpus: Corpus, chosen: str | None) -> Documents:
    """The documents with the times of their texts, if any has one."""
    if (name := time_column(corpus, chosen)) is None:
        return documents
    times = text_times(corpus, name)[corpus.sources_of(documents.origins)]
    if np.isnan(times).all():
        return documents
    name = columns.plain(name)
    heading = f"text_{name}" if name in _OUR_COLUMNS else name
    return replace(documents, times=times, time_column=heading)


def time_title(column: str) -> str:
    """What an axis calls a time column."""
    return "Age (months)" if column == AGE else column.replace("_", " ").capitalize()


def time_text(column: str, time: float) -> str:
    """A time in words, as in "24.5 months" or "year 1990"."""
    if np.isnan(time):
        return "undated"
    number = np.format_float_positional(time, 1 if column == AGE else 3, trim="-")
    return f"{number} months" if column == AGE else f"{column.replace('_', ' ')} {number}"


@dataclass(frozen=True, eq=False)
class Clock:
    """The time at each position of a stream of documents.

    In a stream that is in order of time, it is that of the last document read, and NaN if that is
    undated. In any other it is the *equivalent* time: that by which as many documents are read in
    order of time. So a shuffled run shares its axis with a chronological one.
    """

    column: str
    times: np.ndarray  # (documents + 1,) by position
    is_equivalent: bool

    @classmethod
    def of(cls, documents: Documents) -> "Clock | None":
        """The clock of documents in their order of reading, or None if they have no times."""
        if (times := documents.times) is None or np.isnan(times).all():
            return None
        is_mixed = bool((np.diff(times[~np.isnan(times)]) < 0).any())
        times = np.sort(times) if is_mixed else times
        return cls(documents.time_column, np.append(np.nan, times), is_mixed)

    @property
    def title(self) -> str:
        """What an axis calls it."""
        title = time_title(self.column)
        return f"Equivalent {title.lower()}" if self.is_equivalent else title

    def at(self, positions: ArrayLike) -> np.ndarray:
        """The times at some positions."""
        return self.times[np.asarray(positions, int)]

    def text(self, position: int) -> str:
        """The time at a position, in words."""
        return time_text(self.column, self.times[position])

    def position(self, time: float) -> int:
        """The position at which every document up to a time has been read."""
        return int(np.flatnonzero(self.times <= time).max(initial=0))


def with_times(table: pd.DataFrame, clock: Clock | None) -> pd.DataFrame:
    """A table that has ``documents``, with the time at each as its last column."""
    return table.assign(**{clock.column: clock.at(table["documents"])}) if clock else table
