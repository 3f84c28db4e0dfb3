"""Choosing a word, and its profile. The Components, Senses and Word pages share them."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError
from semcat_core.figures.components import tables
from semcat_core.figures.components.tables import Components
from semcat_core.ui import session
from semcat_core.ui.widgets import elements

_AMBIGUOUS = ("bat", "bank", "bass", "crane", "mouse", "seal", "spring", "mole")
_ENOUGH_USES = 20


def typed(
    label: str,
    name: str,
    default: str,
    help: str,
    width: int | Literal["stretch"] = 190,
    resets: Sequence[str] = (),
) -> str:
    """A box whose text is kept in the address. A change drops the parameters in ``resets``."""

    def change(text: str) -> None:
        session.set_param(name, text.strip() or None)
        for other in resets:
            session.set_param(other, None)

    text = session.param(name).strip() or default
    elements.controlled(st.text_input, label, f"typed-{name}", text, change, help=help, width=width)
    return text


def worth_trying(shown: Components) -> list[str]:
    """Well-known ambiguous words that the corpus has, and then frequent words of sharp labels."""
    features = shown.features
    known = [row for row in features.rows(_AMBIGUOUS) if features.frequencies[row] >= _ENOUGH_USES]
    labels = (shown.words(component)[:10] for component in range(min(features.count, 20)))
    frequent = sorted({row for words in labels for row in features.rows(words)})
    return [features.words[row] for row in dict.fromkeys(known + frequent)][: len(_AMBIGUOUS)]


def word_box(shown: Components, resets: Sequence[str] = ()) -> str:
    """The word in the address, or else one that is worth a look."""
    first = worth_trying(shown)[0]
    return word_key(typed("Word", "word", first, "Any word of the corpus.", 160, resets))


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
