"""The controls of the Senses page: which uses, which method, and where to cut."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semcat_core.corpus.corpus import Corpus
from semcat_core.figures import markup
from semcat_core.figures.components import format1
from semcat_core.figures.components.tables import Components
from semcat_core.figures.senses import tables as senses
from semcat_core.figures.senses.tables import NamedSense
from semcat_core.io.tables import AmbiguousTable
from semcat_core.senses.induction import MOST_LEAVES, induce_senses
from semcat_core.senses.settings import FeatureSettings, Method
from semcat_core.senses.tree import SenseTree
from semcat_core.senses.uses import USE_ROLES, Uses, find_uses, pseudo_word, read_uses
from semcat_core.ui import session
from semcat_core.ui.components.corpus_features import components, remembered
from semcat_core.ui.components.word_profile import suggested_words, word_box
from semcat_core.ui.data.column_picker import pick_columns
from semcat_core.ui.widgets import elements, naming, uploads
from semcat_core.ui.widgets.text_box import text_box

_SOURCES = {"corpus": "the corpus", "pseudo": "a pseudo-word", "file": "a file"}
_PAIR = ("guitar", "potato")
_FILE = "A table of uses"
_CUT = "senses"  # its name in the address
_RESET = (_CUT, "only", "batch")  # choices that mean nothing for another word


@dataclass(frozen=True)
class Split:
    """A word's uses as the visitor has cut them."""

    corpus: Corpus
    shown: Components
    tree: SenseTree
    senses: list[NamedSense]
    source: str  # a key of _SOURCES


def tree_of(shown: Components, uses: Uses, method: Method) -> SenseTree:
    """The tree of some uses, with progress while it is built."""
    features = shown.features
    content = hash(uses.items)
    key = ("tree", features.source, features.settings, uses.source, uses.word, content, method)
    tree = remembered(key, lambda progress: induce_senses(features, uses, method, progress))
    if changes := format1.sense_changes(tree, session.names()):
        session.set_names(changes)
    return tree


def corpus_uses(corpus: Corpus, classes: str, *words: str) -> Uses:
    """The uses of one word, or of the pseudo-word made of two."""

    def find(_: object) -> Uses:
        if len(words) == 1:
            return find_uses(corpus, words[0], classes)
        return pseudo_word(corpus, words[0], words[1], classes)

    return remembered(("uses", corpus.content_hash, classes, words), find)


def controls(corpus: Corpus, settings: FeatureSettings) -> Split | None:
    """Show the controls, and return what they choose. There is nothing until a file is given."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    words = row.container(horizontal=True, width="content")
    with row:
        source = elements.choice(
            "Uses from",
            "uses",
            list(_SOURCES),
            format_func=_SOURCES.get,
            width=160,
            help="A pseudo-word merges two words, to see whether they come apart again.",
        )
        method = elements.choice(
            "Method",
            "method",
            ("best", "paper"),
            width=110,
            help="best is SemCat's own. paper is Šimon & Hong's, with their window, weighting and "
            "number of words, whatever the sidebar says.",
        )
    shown = components(corpus, settings.for_method(method))
    if source == "file":
        uses = _from_file(corpus, words)
    else:
        with words:
            chosen = [word_box(corpus, shown, _RESET)] if source == "corpus" else _pair(shown)
        uses = corpus_uses(corpus, settings.classes, *chosen)
    if uses is None:
        return None
    tree = tree_of(shown, uses, method)
    with row:
        count = _cut(tree)
    _account(tree, shown, source)
    _unplaced_names(tree)
    return Split(corpus, shown, tree, senses.named_senses(tree, count, session.names()), source)


def _unplaced_names(tree: SenseTree) -> None:
    def title(node: int) -> str:
        branch = tree.branch(node)
        return f"{', '.join(tree.keywords(branch)[:3])} ({len(branch.members):,} uses)"

    naming.unplaced(senses.place_names(tree, session.names()), title)


def set_cut(count: int) -> None:
    """From a callback, cut the tree into this many senses."""
    session.set_param(_CUT, count)


def _pair(shown: Components) -> list[str]:
    known = len(shown.features.rows(_PAIR)) == len(_PAIR)
    first, second = _PAIR if known else (suggested_words(shown) * 2)[:2]
    return [
        text_box("Word", "first", first, "One half of the pseudo-word.", 120, _RESET),
        text_box("Merged with", "second", second, "The other half.", 120, _RESET),
    ]


def _from_file(corpus: Corpus, place: DeltaGenerator) -> Uses | None:
    def check(path: Path) -> None:
        with suppress(AmbiguousTable):  # It is kept, and the pickers settle it.
            read_uses(path, corpus.language)

    path = uploads.kept("uses", _FILE)
    if path is None:
        uploads.ask("uses", _FILE, check)
        elements.notice(
            "Give a CSV or Excel table with the columns word, position, text and, for scores, "
            "sense. The position counts the space-separated tokens of the text from 0."
        )
        return None
    chosen = pick_columns(path, "uses", *USE_ROLES)
    key = ("file", path, corpus.language, *chosen.items())
    found = remembered(key, lambda _: read_uses(path, corpus.language, chosen))
    with place:
        word = session.param("word") if session.param("word") in found else next(iter(found))
        elements.controlled(
            st.selectbox,
            "Word",
            "file-word",
            word,
            _on_word,
            options=list(found),
            width=160,
            help="The words of the file.",
        )
    return found[word].sample(MOST_LEAVES)


def _on_word(word: str) -> None:
    session.set_param("word", word)
    for name in _RESET:
        session.set_param(name, None)


def _cut(tree: SenseTree) -> int:
    """The number of senses: the address's, else where names were given, the true one, or ours."""
    usual = (
        senses.named_cut(tree, session.names()) or tree.uses.sense_count or max(tree.suggested, 2)
    )
    most = min(tree.most_senses, senses.MOST_SHOWN)
    return elements.choice(
        "Senses",
        _CUT,
        range(1, most + 1),
        default=min(usual, most),
        widget=st.select_slider,
        help="Where the tree is cut. Move it right for sub-senses, or click a fork.",
    )


def _account(tree: SenseTree, shown: Components, source: str) -> None:
    pieces: list[object] = [senses.account(tree)]
    others = [word for word in suggested_words(shown) if word != tree.uses.word]
    if source == "corpus" and others:
        links = (markup.link(word, "Senses", word=word, method=tree.method) for word in others)
        pieces += [" Try also: ", markup.joined(links), "."]
    elements.text(markup.joined(pieces, ""))
