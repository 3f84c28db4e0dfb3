"""Choosing a word, and its profile. The Components, Senses and Word pages share them."""

from collections.abc import Sequence

import streamlit as st

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError
from semcat_core.figures.components import tables
from semcat_core.figures.components.tables import Components
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.text_box import text_box

_AMBIGUOUS = ("bat", "bank", "bass", "crane", "mouse", "seal", "spring", "mole")
_ENOUGH_USES = 20


def suggested_words(shown: Components) -> list[str]:
    """Well-known ambiguous words that the corpus has, and then frequent words of sharp labels."""
    features = shown.features
    known = [row for row in features.rows(_AMBIGUOUS) if features.frequencies[row] >= _ENOUGH_USES]
    labels = (shown.words(component)[:10] for component in range(min(features.count, 20)))
    frequent = sorted({row for words in labels for row in features.rows(words)})
    return [features.words[row] for row in dict.fromkeys(known + frequent)][: len(_AMBIGUOUS)]


def word_box(corpus: Corpus, shown: Components, resets: Sequence[str] = ()) -> str:
    """The word in the address, or else a suggested one."""
    first = suggested_words(shown)[0]
    return word_key(
        text_box("Word", "word", first, "Any word of the corpus.", 160, resets), corpus.language
    )


def profile_tables(shown: Components, lemma: str) -> None:
    """The paper's two tables for one word, and its nearest words."""
    try:
        most = tables.profile(shown, lemma)
    except InputError as reason:
        elements.notice(str(reason), "warning")
        return
    left, right = st.columns([3, 1])
    with left:
        elements.table(most, "most-salient", "Its most salient components", digits=2)
        least = tables.profile(shown, lemma, least=True)
        elements.table(least, "least-salient", "Its least salient components")
    with right:
        nearest = tables.nearest(shown.features, lemma)
        elements.table(nearest, "nearest", "Nearest", digits=2, height=520)
