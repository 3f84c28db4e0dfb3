"""The Data page's sidebar: how files are read, and how documents are cut."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.dataset import DataSpec
from semcat_core.corpus.language.languages import LANGUAGES, language_name
from semcat_core.corpus.readers.choice import READERS
from semcat_core.corpus.reading import ReadingOptions
from semcat_core.corpus.windows import WindowOptions
from semcat_core.ui.data import dated, draft
from semcat_core.ui.widgets import elements, forms

_AUTOMATIC = "Automatic"
_READY_MADE = {"Ready-made stimuli": "stimuli", "Table of features": "features"}
_ENCODINGS = (
    *("UTF-8", "UTF-16", *(f"Windows-{page}" for page in range(1250, 1259))),
    *("MAC-ROMAN", "KOI8-R", "GB18030", "BIG5"),
)


def sidebar(data: DataSpec, corpus: Corpus | None) -> None:
    """Settings that apply to this data. There is no corpus if it could not be read."""
    with st.sidebar, st.container(gap="xsmall"):
        if data.files.keys() - {"saved_run"}:
            with st.expander("Reading", expanded=True), st.container(gap="xsmall"):
                if data.source:
                    _format(data)
                _encoding(data.reading)
                if data.corpus:
                    _reading(data.reading, corpus)
        if data.corpus:
            dated.filters(data.reading, corpus)
        if data.corpus or not (data.ready_made or data.saved_run):
            fields = WindowOptions.model_fields
            shown = [name for name in fields if fields[name].title and name != "nouns_only"]
            if corpus and corpus.tagged:
                shown.append("nouns_only")
            with st.expander("Cutting documents", not data.corpus), st.container(gap="xsmall"):
                forms.edit(data.windows, "cutting", lambda new: draft.change(windows=new), shown)


def text_column(reading: ReadingOptions, candidates: Sequence[str]) -> None:
    """A picker for a table whose text could be in several columns, or in none that is known."""
    elements.controlled(
        st.selectbox,
        "Column of the text",
        f"text-column-{elements.key_of(*candidates)}",
        reading.text_column if reading.text_column in candidates else None,
        lambda name: draft.change_reading(text_column=name),
        options=candidates,
        width=260,
    )


def _encoding(reading: ReadingOptions) -> None:
    chosen = reading.encoding or _AUTOMATIC
    _control(
        st.selectbox,
        "encoding",
        chosen,
        lambda name: draft.change_reading(encoding=None if name == _AUTOMATIC else name),
        options=list(dict.fromkeys([_AUTOMATIC, *_ENCODINGS, chosen])),
        accept_new_options=True,
    )


def _format(data: DataSpec) -> None:
    titles = {reader.title: name for name, reader in READERS.items()}

    def choose(title: str) -> None:
        if data.ready_made or title in _READY_MADE:
            draft.set_corpus(data.source, _READY_MADE.get(title, "corpus"))
        draft.change_reading(format=titles.get(title))

    chosen = READERS[data.reading.format].title if data.reading.format else _AUTOMATIC
    chosen = next((title for title, kind in _READY_MADE.items() if kind in data.files), chosen)
    _control(st.selectbox, "format", chosen, choose, options=[_AUTOMATIC, *titles, *_READY_MADE])


def _reading(reading: ReadingOptions, corpus: Corpus | None) -> None:
    languages = sorted((language_name(code), code) for code in LANGUAGES)
    _select("language", reading.language, dict(languages))
    speakers = _speakers(corpus)
    if not speakers:
        _select("wrapped", reading.wrapped, {"Each ends a paragraph": False, "Hard-wrapped": True})
        _control(
            st.text_input,
            "text_column",
            reading.text_column or "",
            lambda name: draft.change_reading(text_column=name.strip() or None),
            placeholder=_AUTOMATIC,
        )
    if speakers or corpus is None:
        _control(
            st.multiselect,
            "speakers",
            list(reading.speakers or ()),
            lambda codes: draft.change_reading(speakers=tuple(sorted(codes)) or None),
            options=sorted({"CHI", *speakers, *(reading.speakers or ())}),
            placeholder="All but the child",
            accept_new_options=not speakers,
        )
    if speakers:
        _control(st.toggle, "by_age", reading.by_age, lambda on: draft.change_reading(by_age=on))


def _speakers(corpus: Corpus | None) -> set[str]:
    listed = corpus.metadata.get("speakers", ()) if corpus else ()
    return {code for codes in set(listed) if isinstance(codes, str) for code in codes.split()}


def _select(name: str, value: object, meanings: Mapping[str, object]) -> None:
    chosen = next((title for title in meanings if meanings[title] == value), _AUTOMATIC)
    _control(
        st.selectbox,
        name,
        chosen,
        lambda title: draft.change_reading(**{name: meanings.get(title)}),
        options=[_AUTOMATIC, *meanings],
    )


def _control(
    widget: Callable[..., Any], name: str, value: Any, choose: Callable[[Any], None], **more: Any
) -> None:
    field = ReadingOptions.model_fields[name]
    label = field.title or name
    elements.controlled(
        widget, label, f"reading-{name}", value, choose, help=field.description, **more
    )
