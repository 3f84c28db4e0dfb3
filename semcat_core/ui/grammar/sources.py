"""The Grammar page's background, grammar and fragments: the samples, or the visitor's own."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.reading import read_corpus
from semcat_core.errors import InputError
from semcat_core.grammar import reading
from semcat_core.grammar.cache import load_space
from semcat_core.grammar.rules import Fragment, Grammar
from semcat_core.grammar.space import SpaceOptions, TopicSpace
from semcat_core.io.tables import TABLE_SUFFIXES
from semcat_core.io.tables.table import Chosen
from semcat_core.progress import Progress
from semcat_core.ui import session
from semcat_core.ui.data.column_picker import pick_columns
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, forms, player, uploads
from semcat_core.workspace.grammar_state import GrammarState

_KEPT_SPACES, _KEPT_RESULTS, _KEPT_FILES = 3, 20, 16
_topics, _files = Memo(_KEPT_SPACES), Memo(_KEPT_FILES)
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
        session.store().get(GrammarState)
    except InputError as error:
        elements.notice(f"{error}. The samples are shown, with no accepted matches.", "error")
    with st.sidebar:
        chosen = elements.controlled(
            st.selectbox,
            "Background",
            "grammar-background",
            _background(),
            lambda new: _change(lambda old: old.changed(background=new)),
            options=list(_BACKGROUNDS),
            format_func=_BACKGROUNDS.get,
            help="The articles that become topics. The loaded corpus is the Data page's.",
        )
        if chosen == "upload":
            _upload("background", several=True)
        with st.expander("Topic settings"):
            forms.addressed(SpaceOptions(), "topics")
        _upload("grammar", limit=reading.MAX_GRAMMAR_BYTES)
        _upload("fragments")


def state() -> GrammarState:
    """The visitor's uploads and accepted fragments. The sidebar says if they cannot be read."""
    with suppress(InputError):
        return session.store().get(GrammarState)
    return GrammarState()


def accept(grammar: Grammar, changes: Mapping[Fragment, str | None]) -> None:
    """From a callback, accept or withdraw fragments. Doing it twice is the same as once."""
    _change(lambda old: old.accepting(grammar, changes))


def _change(change: Callable[[GrammarState], GrammarState]) -> None:
    with session.complaining("Nothing was changed. "):
        session.store().change(GrammarState, change)


def uploaded(purpose: str) -> Path | None:
    """The visitor's background, grammar or fragments, if they have uploaded any."""
    stored = state().files.get(purpose)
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
    path = uploaded("grammar")
    chosen: Chosen = {}
    if path and path.suffix.lower() in TABLE_SUFFIXES:
        chosen = _columns("grammar", path, *reading.GRAMMAR_ROLES)
    key = ("grammar", path, *chosen.items())
    found = _files.get(key, lambda _: reading.read_grammar(path, chosen))
    if not all(each.fingerprint for each in state().grammars):
        _change(lambda old: old.claimed_by(found).claimed_by(reading.read_grammar()))
    return found


def fragments(rules: Grammar) -> reading.NewFragments | None:
    """The visitor's fragments. The sample's go with the travel grammar only."""
    chosen: Chosen = {}
    if path := uploaded("fragments"):
        chosen = _columns("fragments", path, *reading.FRAGMENT_ROLES)
    elif uploaded("grammar"):
        return None
    key = ("fragments", path, rules, *chosen.items())
    source = path or reading.SAMPLE_FRAGMENTS
    return _files.get(key, lambda _: reading.read_fragments(source, rules, chosen))


def _columns(purpose: str, path: Path, required: Sequence[str], optional: Sequence[str]) -> Chosen:
    with st.container(gap="xxsmall"):
        elements.text(f"The table of your {purpose}", muted=True)
        return pick_columns(path, purpose, required, optional)


def _loaded_corpus() -> Corpus | None:
    """The open run's corpus, unless that is the sample, whose leads are the default anyway."""
    data = session.spec().data
    if not data.source:
        return None
    if (corpus := player.load_run().dataset.corpus) is None:
        raise InputError("The open run has no corpus, so choose another background.")
    return corpus


def _background() -> str:
    return chosen if (chosen := state().background) in _BACKGROUNDS else "sample"


def _upload(purpose: str, **options: Any) -> None:
    """An upload box or, once it has been used, the file's name and a button to remove it."""

    def keep(path: Path | None) -> None:
        stored = path and path.relative_to(session.store().folder)
        _change(lambda old: old.with_file(purpose, stored))

    if path := uploaded(purpose):
        with st.container(horizontal=True, vertical_alignment="center"):
            elements.text(f"Your {purpose}: {path.name}")
            elements.action("Remove", keep, None, key=f"remove-{purpose}")
    else:
        uploads.box(f"Your {purpose}", purpose, keep, help=_UPLOADS[purpose], **options)
