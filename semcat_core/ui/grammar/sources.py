"""The Grammar page's background, grammar and fragments: the samples, or the visitor's own."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import streamlit as st

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.reading import read_corpus
from semcat_core.errors import InputError
from semcat_core.grammar import reading
from semcat_core.grammar.cache import load_space
from semcat_core.grammar.rules import Grammar
from semcat_core.grammar.space import SpaceOptions, TopicSpace
from semcat_core.progress import Progress
from semcat_core.ui import session
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, forms, player
from semcat_core.workspace.grammar_state import Desk, read_desk, update_desk

_KEPT_SPACES, _KEPT_RESULTS = 3, 20
_topics = Memo(_KEPT_SPACES)
_BACKGROUNDS = {"sample": "Wikipedia leads", "corpus": "The loaded corpus", "upload": "An upload"}
_UPLOADS = {
    "background": "Titled texts in any format that the Data page reads. Each becomes a topic.",
    "grammar": "A JSGF file, or a table with the columns rule and fragment.",
    "fragments": "A table with a fragment column and, for scores, perhaps a rule column.",
}


class Topics:
    """A fitted space, with the results that depend on it and are forgotten with it."""

    def __init__(self, space: TopicSpace, *, is_sample: bool) -> None:
        self.space, self.is_sample = space, is_sample
        self.results = Memo(_KEPT_RESULTS)

    def describe(self) -> None:
        """Say what the topics are, and which articles are none."""
        count, n1 = len(self.space.titles), self.space.n1
        source = "Wikipedia leads of the sample" if self.is_sample else "of your articles"
        later = "and finds a later one only by words that none of those has"
        exact = "all" if n1 == count else f"the first {n1:,}, {later}"
        opening = f"The topics are {count:,} {source}. ONETA is exact for {exact}."
        elements.text(" ".join([opening, *self.space.notes()]), muted=True)


def sidebar() -> None:
    """Where the background, the grammar and the fragments come from, and the topics' settings."""
    try:
        read_desk(session.store().folder)
    except InputError as error:
        elements.notice(f"{error}. The samples are shown, with no accepted matches.", "error")
    with st.sidebar:
        chosen = elements.controlled(
            st.selectbox,
            "Background",
            "grammar-background",
            _background(),
            lambda new: change_desk(lambda old: old.model_copy(update={"background": new})),
            options=list(_BACKGROUNDS),
            format_func=_BACKGROUNDS.get,
            help="The articles that become topics. The loaded corpus is the Data page's.",
        )
        if chosen == "upload":
            _upload("background", several=True)
        with st.expander("Topic settings"):
            forms.addressed(SpaceOptions(), "topics")
        _upload("grammar")
        _upload("fragments")


def desk() -> Desk:
    """The visitor's uploads and accepted matches. The sidebar says if they cannot be read."""
    with suppress(InputError):
        return read_desk(session.store().folder)
    return Desk()


def change_desk(change: Callable[[Desk], Desk]) -> None:
    """From a callback, change the desk, or have the page say why not."""
    with session.complaining("Nothing was changed. "):
        update_desk(session.store().folder, change)


def uploaded(use: str) -> Path | None:
    """The visitor's background, grammar or fragments, if they have brought any."""
    stored = desk().files.get(use)
    return session.store().folder / stored if stored else None


def topics() -> Topics:
    """The topics of the chosen background, with progress while they are fitted."""
    options = forms.kept(SpaceOptions(), "topics")
    path = uploaded("background") if _background() == "upload" else None
    corpus = _loaded_corpus() if _background() == "corpus" else None

    def load(progress: Progress) -> Topics:
        texts = read_corpus(path, progress=progress) if path else corpus
        return Topics(load_space(texts, options, progress), is_sample=texts is None)

    return _topics.get((path, corpus and corpus.content_hash, options), load)


def grammar() -> Grammar:
    """The visitor's grammar, or the travel grammar."""
    return _read_grammar(uploaded("grammar"))


def fragments() -> reading.NewFragments | None:
    """The visitor's fragments. The sample's go with the travel grammar only."""
    path = uploaded("fragments") or (None if uploaded("grammar") else reading.SAMPLE_FRAGMENTS)
    return _read_fragments(path, uploaded("grammar")) if path else None


def _loaded_corpus() -> Corpus | None:
    """The open run's corpus, unless that is the sample, whose leads are the default anyway."""
    data = session.spec().data
    if not (data.corpus or data.stimuli):
        return None
    if (corpus := player.load_run().dataset.corpus) is None:
        raise InputError("The open run has no corpus, so choose another background.")
    return corpus


@st.cache_resource(max_entries=8, show_spinner="Reading the grammar…")
def _read_grammar(path: Path | None) -> Grammar:
    return reading.read_grammar(path)


@st.cache_resource(max_entries=8, show_spinner="Reading the fragments…")
def _read_fragments(path: Path, grammar_path: Path | None) -> reading.NewFragments:
    return reading.read_fragments(path, _read_grammar(grammar_path))


def _background() -> str:
    return chosen if (chosen := desk().background) in _BACKGROUNDS else "sample"


def _upload(use: str, *, several: bool = False) -> None:
    """An upload box or, once it has been used, the file's name and a button to remove it."""
    turn = st.session_state.setdefault("grammar_uploads", 0)
    if path := uploaded(use):
        with st.container(horizontal=True, vertical_alignment="center"):
            elements.text(f"Your {use}: {path.name}")
            removal = [lambda old: old.with_file(use, None)]
            st.button("Remove", key=f"remove-{use}", on_click=change_desk, args=removal)
    elif path := elements.upload(
        f"Your {use}", f"{use}-{turn}", several=several, help=_UPLOADS[use]
    ):
        stored = path.relative_to(session.store().folder).as_posix()
        change_desk(lambda old: old.with_file(use, stored))
        st.session_state.grammar_uploads += 1  # which empties the box
        st.rerun()
