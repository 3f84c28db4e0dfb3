"""A table of items and their discrete features, as in an experiment on categorisation.

Each row is a trial, and becomes a document. Its target is the item, and its context words are
the features with their values, as in ``colour=red``. Feedback is the feature ``label``.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.corpus.language.tokens import normalise
from semcat_core.corpus.stimuli import Stimuli
from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables import Table, read_tables
from semcat_core.io.tables.cells import MISSING
from semcat_core.io.tables.roles import bare_heading, listing, name_strength
from semcat_core.io.tables.spellings import without_stray_marks
from semcat_core.io.tables.table import skipped_sheets
from semcat_core.io.text import File

LABEL = "label"
MAX_FEATURES, MAX_VALUES = 500, 50

_LABELS = {LABEL, "feedback", "category", "class", "category label"}
_NOT_FEATURES = {"trial", "block", "trial number", "block number", "participant", "subject"}
_NOT_FEATURES |= {"remark", "remarks", "note", "notes", "comment", "comments"}


class Features(NamedTuple):
    """Documents as rows of feature values. The label, if there is one, is the last feature."""

    names: tuple[str, ...]  # (F,)
    owners: np.ndarray  # (context words,) the feature that each is a value of
    items: np.ndarray  # (documents, F) each feature's value as a context word, or -1

    @classmethod
    def of(cls, documents: Documents) -> "Features | None":
        """The features of documents that came from a table, or None for any others."""
        words = documents.context_words
        if not words or not all("=" in word for word in words):
            return None
        own = [word.partition("=")[0] for word in words]
        names = sorted(set(own), key=lambda name: (name == LABEL, name))
        places = {name: place for place, name in enumerate(names)}
        owners = np.array([places[name] for name in own])
        items = np.full((len(documents), len(names)), -1)
        rows = np.repeat(np.arange(len(documents)), documents.lengths)
        items[rows, owners[documents.contexts]] = documents.contexts
        if (items >= 0).sum() < len(rows):
            raise InputError("an item has two values of one feature")
        return cls(tuple(names), owners, items)

    @property
    def labels(self) -> np.ndarray:
        """The context words that are labels."""
        has_label = self.names[-1] == LABEL
        return np.flatnonzero(has_label & (self.owners == len(self.names) - 1))


def read_features(file: File) -> Stimuli:
    """The trials in a table whose columns are item, the features, and perhaps label."""
    file.check_whole(file.size)
    tables, skipped = read_tables(file, ["item"], {})
    trials, notes = [], skipped_sheets(skipped)
    for table in tables:
        item, columns = _columns(table, notes)
        _check_before_item(table, item)
        for line, cells in table.body():
            values = {name: _value(cells[at]) for at, name in columns.items()}
            if not (target := " ".join(normalise(cells[item]).split())):
                raise InputError(f"{table.name}, line {line}: has no item")
            trials.append((target, [f"{name}={value}" for name, value in values.items() if value]))
    _check_values(file.name, {word for _, words in trials for word in words})
    return Stimuli(file.name, trials, notes)


def looks_like_features(file: File) -> bool:
    """Whether a table has a column called item, and after it only short values that recur."""
    try:
        table = read_tables(file, ["item"], {})[0][0]
        item, columns = _columns(table, [])
    except InputError:
        return False
    header, rows = table.head[0][1], [cells for _, cells in table.head[1:]]
    values = {cell.casefold() for cells in rows for cell in cells[item + 1 :]} - MISSING
    is_prose = any(len(value.split()) > 2 for value in values)
    is_other = any(
        name_strength(header[at], role) == 3 for at in columns for role in ("text", "context")
    )
    return (
        len(columns) > 1
        and not (is_prose or is_other)
        and len(values) <= len(rows) * len(columns) / 2
    )


def _columns(table: Table, notes: list[str]) -> tuple[int, dict[int, str]]:
    """The column of the items, and the name of each column that is a feature."""
    header = table.head[0][1]
    strengths = [name_strength(name, "item") for name in header]
    if not any(strengths):
        raise InputError(f"{table.place}: needs a header whose first column is called item")
    item = int(np.argmax(strengths))
    named = {
        at: name
        for at, name in enumerate(header)
        if at > item and bare_heading(name) not in _NOT_FEATURES
    }
    if left_out := [
        name for at, name in enumerate(header) if name and at != item and at not in named
    ]:
        notes.append(f"{table.name}: {listing(left_out)} was not read as a feature")
    columns = {}
    for at, name in named.items():
        if not name and any("".join(cells[at : at + 1]) for _, cells in table.head):
            raise InputError(f"{table.place}: column {at + 1} has no name")
        if name:
            is_label = bare_heading(name) in _LABELS
            columns[at] = (
                LABEL if is_label else "_".join(normalise(name).lower().replace("=", " ").split())
            )
    if twice := [name for name in columns.values() if list(columns.values()).count(name) > 1]:
        raise InputError(f"{table.place}: two columns are read as {excerpt(twice[0])}")
    if not 0 < len(set(columns.values()) - {LABEL}) <= MAX_FEATURES:
        raise InputError(f"{table.place}: needs 1 to {MAX_FEATURES} features after the item")
    return item, columns


def _check_before_item(table: Table, item: int) -> None:
    """Refuse a column before the items that might be a feature, or might be bookkeeping."""
    for name in table.head[0][1][:item]:
        if name and bare_heading(name) not in _NOT_FEATURES:
            raise InputError(
                f"{table.place}: {excerpt(name)} stands before the items: move it after them if "
                "it is a feature or the label, and remove it if it is neither"
            )


def _value(cell: str) -> str:
    """A value in one spelling: "Red." is "red", and "1.0" is "1". A missing one is ""."""
    if cell in MISSING:
        return ""
    whole, _, fraction = cell.replace(",", ".").partition(".")
    if whole.lstrip("-").isdecimal() and fraction and not fraction.strip("0"):
        return whole
    return "_".join(without_stray_marks(normalise(cell)).lower().split())


def _check_values(name: str, words: Collection[str]) -> None:
    if not words:
        raise InputError(f"{name}: has no values of features below its header")
    features, counts = np.unique([word.partition("=")[0] for word in words], return_counts=True)
    if counts.max() > MAX_VALUES:
        raise InputError(
            f"{name}: {excerpt(str(features[counts.argmax()]))} has {counts.max():,} different "
            f"values, and a discrete feature may have {MAX_VALUES}: group them, or remove the "
            "column"
        )
