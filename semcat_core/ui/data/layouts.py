"""How the gold standard and the target list are read: their first rows, and the pickers."""

import streamlit as st

from semcat_core.corpus.audit import typicality_ends
from semcat_core.corpus.dataset import LIST_FIELDS, DataSpec, ListName
from semcat_core.corpus.gold.choice import ROLES
from semcat_core.corpus.gold.layouts import LAYOUTS
from semcat_core.corpus.gold.standard import Gold, WordList
from semcat_core.errors import InputError
from semcat_core.io.tables import read_tables
from semcat_core.ui.data import column_picker, draft
from semcat_core.ui.widgets import elements

_TITLES = {"gold": "Columns of the gold standard", "targets": "Columns of the target list"}


def pickers(data: DataSpec, which: ListName, listed: WordList | None) -> None:
    """The pickers for one list. They start open if they are needed or have been used."""
    chosen = {role: getattr(data, name) for role, name in data.list_fields(which).items()}
    given = chosen.pop("layout")
    try:
        table = read_tables(data.list_file(which), ROLES, chosen)[0][0]
    except InputError:  # It is no table at all, which the page has said.
        return

    def choose(role: str, value: str | None) -> None:
        draft.change(**{LIST_FIELDS[which][role]: value})

    layout = given or (listed.layout if listed else None)
    found = f"Automatic: {LAYOUTS[listed.layout]}" if listed and not given else "Automatic"
    layouts: dict[str, str | None] = {found: None}
    layouts |= {
        t.capitalize(): n
        for n, t in LAYOUTS.items()
        if n != "list" or which != "gold" or n == given
    }
    roles = {None: chosen, "long": chosen, "marks": ["word"]}.get(layout, ())
    taken = {role: ", ".join(names) for role, names in listed.columns.items()} if listed else {}
    with st.expander(_TITLES[which], expanded=listed is None or any([given, *chosen.values()])):
        column_picker.first_rows(table)
        with st.container(horizontal=True):
            column_picker.select(
                "Layout",
                f"{which}-layout",
                given,
                layouts,
                lambda name: choose("layout", name),
                width=330,
            )
            shown = {role: chosen[role] for role in roles}
            column_picker.pickers(table, which, shown, taken, choose, ["typicality"])


def direction(data: DataSpec, gold: Gold) -> None:
    """Which end of the rating scale is typical, with words from both ends to judge it by."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column_picker.select(
            "Most typical",
            "most-typical",
            data.most_typical,
            {"Highest rating": "highest", "Lowest rating": "lowest"},
            lambda end: draft.change(most_typical=end),
            help="For every page. In Rosch's own tables it is 1, the lowest.",
            width=170,
        )
        elements.text(typicality_ends(gold, data.most_typical))
