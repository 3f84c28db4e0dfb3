"""Word lists that are made on the Data page: the targets, and the stop list."""

import pandas as pd
import streamlit as st

from semcat_core.corpus.dataset import DataSpec
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tokens import word_key
from semcat_core.corpus.windows import Audit, TokenStatus, commonest_lemmas, frequent_words
from semcat_core.figures import export
from semcat_core.ui import session
from semcat_core.ui.data import draft
from semcat_core.ui.widgets import elements

_OFFERED = 2000
_ADDED = 50


def pick_targets(data: DataSpec, audit: Audit) -> None:
    """The frequent words, to choose from."""
    counts = frequent_words(audit.corpus, data.windows, _OFFERED)
    if not counts:
        elements.notice("The corpus has nothing but stop words.")
        return
    kind = "nouns" if audit.corpus.tagged else "words"
    left, right = st.columns([3, 1])
    with left:
        most = st.number_input(
            f"Start from the most frequent {kind}",
            0,
            len(counts),
            min(30, len(counts)),
            10,
            width=260,
            help="Fills the box below, in which you can remove words and add others.",
        )
        picked = st.multiselect(
            "Picked words",
            list(counts),
            list(counts)[:most],
            accept_new_options=True,
            wrap=True,
            help="Choose from the frequent words, or type any word or phrase.",
        )
        elements.action("Make these the targets", _keep_targets, *picked, disabled=not picked)
    with right:
        _counts_table(counts, "frequent-words", f"Frequent {kind}")


def _keep_targets(*words: str) -> None:
    content = export.csv_file(pd.DataFrame({"word": words}))
    draft.set_list("targets", session.store().keep_upload({"picked.csv": content}))
    session.set_param("tab", None)


def stop_list(data: DataSpec, audit: Audit) -> None:
    """The stop list as text, beside the frequent words that it lets through."""
    default, listed = stop_words(audit.corpus.language), data.windows.stop_words
    words = sorted(default if listed is None else listed)
    kept = commonest_lemmas(audit.corpus, audit.outside * (audit.statuses == TokenStatus.KEPT), 200)

    def keep(text: str) -> None:
        new = set(word_key(text.replace(",", " "), audit.corpus.language).split())
        draft.change_windows(stop_words=None if new == default else tuple(sorted(new)))

    left, right = st.columns([3, 1])
    with left:
        elements.controlled(
            st.text_area,
            f"Stop list ({len(words):,} words)",
            "stop-list",
            " ".join(words),
            keep,
            height=220,
            help="These words are no context, unless they are targets. A lemma stands for all its "
            "forms. Put spaces, commas or line breaks between them, and click outside the box.",
        )
        with st.container(horizontal=True):
            longer = " ".join([*words, *list(kept)[:_ADDED]])
            help = "The first words of the table."
            elements.action(f"Add the {_ADDED} most frequent", keep, longer, help=help)
            elements.action(
                "Restore the default", keep, " ".join(sorted(default)), disabled=listed is None
            )
        if not audit.corpus.has_text:
            note = (
                "The sample holds no function words, so removing one from the list changes nothing."
            )
            elements.text(note, muted=True)
    with right:
        _counts_table(kept, "context-words", "Not stopped")


def _counts_table(counts: dict[str, int], key: str, title: str) -> None:
    elements.table(pd.DataFrame(counts.items(), columns=["Word", "Count"]), key, title, height=290)
