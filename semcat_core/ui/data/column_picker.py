"""A table's first rows, with a picker for the column of each role. Any page can use it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st
from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError

from semcat_core.figures import markup
from semcat_core.io.tables import AmbiguousTable, Table, read_table, read_tables
from semcat_core.io.tables.table import Chosen
from semcat_core.io.text import File
from semcat_core.ui import session
from semcat_core.ui.widgets import elements

_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_CHARACTERS = 4, 40, 40
_KEPT = TypeAdapter(tuple[str, dict[str, str | None]])


def pick_columns(
    path: Path, key: str, required: Sequence[str], optional: Sequence[str] = ()
) -> Chosen:
    """The visitor's choice of columns, to pass to ``read_table``. It is remembered for this file.

    The pickers are folded away unless the table cannot be read without them. In that case this
    raises the question, for the page to show.
    """
    name, file_key = f"columns-{key}", elements.key_of(str(path))
    try:
        kept_for, chosen = _KEPT.validate_json(session.sticky_param(name, remember=True))
    except ValidationError:  # Nothing has been chosen.
        kept_for, chosen = "", {}
    chosen = chosen if kept_for == file_key else {}

    def choose(role: str, column: str | None) -> None:
        kept = _KEPT.dump_json((file_key, chosen | {role: column})).decode()
        session.set_sticky_param(name, kept, remember=True)

    question, attrs = None, {}
    try:
        attrs = read_table(path, required, optional, chosen).attrs
    except AmbiguousTable as error:
        question = error
    with st.expander("Columns", question is not None):
        table = read_tables(File.at(path), required, chosen)[0][0]
        first_rows(table)
        with st.container(horizontal=True):
            pickers(
                table,
                key,
                dict.fromkeys([*required, *optional]) | chosen,
                attrs.get("columns", {}),
                choose,
                optional,
            )
    if question:
        raise question
    for note in attrs["notes"]:
        elements.notice(f"{note}.", "warning")
    return chosen


def first_rows(table: Table) -> None:
    """The top of a table as the file has it, under the columns' numbers."""
    rows = [cells[:_SHOWN_COLUMNS] for _, cells in table.head[:_SHOWN_ROWS]]
    frame = pd.DataFrame(rows).fillna("").map(_shortened).rename(columns=lambda at: str(at + 1))
    elements.text(Markup('<div class="sc-scroll">{}</div>').format(markup.table(frame)))


def pickers(
    table: Table,
    key: str,
    chosen: Chosen,
    taken: Mapping[str, str],
    choose: Callable[[str, str | None], None],
    optional: Sequence[str] = (),
) -> None:
    """A select box for each role in ``chosen``. ``taken`` has the columns that were found."""
    columns: dict[str, str | None] = {
        f"“{label}”" if not label.isdigit() else f"Column {label}": label for label in table.labels
    }
    if not table.has_header or any(str(column).isdigit() for column in chosen.values()):
        columns |= {
            f"Column {n} (no header)": str(n)
            for n in range(1, len(table.labels) + 1)
            if str(n) not in table.labels
        }
    for role, column in chosen.items():
        found = f"Automatic: {taken[role]}" if column is None and role in taken else "Automatic"
        meanings = {found: None} | columns | ({"None": ""} if role in optional else {})
        if column not in meanings.values():  # as typed in a spec file
            meanings[f"“{column}”"] = column
        select(role.capitalize(), f"{key}-{role}", column, meanings, partial(choose, role))


def select(
    label: str,
    key: str,
    value: str | None,
    meanings: Mapping[str, str | None],
    choose: Callable[[str | None], None],
    help: str | None = None,
    width: int = 210,
) -> None:
    """A select box whose options stand for values. It is a new box whenever they change."""
    elements.controlled(
        st.selectbox,
        label,
        f"{key}-{elements.key_of(meanings)}",
        next(title for title in meanings if meanings[title] == value),
        lambda title: choose(meanings[title]),
        options=list(meanings),
        help=help,
        width=width,
    )


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _SHOWN_CHARACTERS else f"{cell[:_SHOWN_CHARACTERS]}…"
