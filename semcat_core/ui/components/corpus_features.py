"""The open run's corpus and its ICA features, for every page that shows them."""

import streamlit as st

from semcat_core.corpus.corpus import Corpus
from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures import markup
from semcat_core.figures.components import format1
from semcat_core.figures.components.tables import Components
from semcat_core.senses.cache import load_features
from semcat_core.senses.settings import FeatureSettings
from semcat_core.ui import session
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, forms

remembered = Memo(10).get
"""Features, uses, trees and curves, by all that they depend on."""

_SETTINGS = "ica"  # their name in the address


def corpus_of(run: SharedRun) -> Corpus | None:
    """A run's corpus. If it has none, say why."""
    if run.dataset.corpus is None:
        cause = (
            "was opened without its corpus"
            if session.record().archive
            else "has ready-made stimuli"
        )
        sentence = f"Components and senses are found in a corpus, and this run {cause}. "
        advice = ["Load some text, or the sample, on the ", markup.link("Data page", "Data"), "."]
        elements.notice(markup.joined([sentence, *advice], ""))
    return run.dataset.corpus


def sidebar(corpus: Corpus) -> FeatureSettings:
    """Show the settings, which the Components and Senses pages share."""
    hidden = {"stop_words"} if corpus.tagged else {"stop_words", "classes"}
    fields = [name for name in FeatureSettings.model_fields if name not in hidden]
    with st.sidebar:
        return forms.addressed(FeatureSettings(), _SETTINGS, fields)


def chosen_settings() -> FeatureSettings:
    """The settings that the sidebar last had."""
    return forms.kept(FeatureSettings(), _SETTINGS)


def set_count(count: int) -> None:
    """From a callback, change the number of components."""
    changed = chosen_settings().model_copy(update={"count": count})
    forms.keep(FeatureSettings(), _SETTINGS, changed)


def components(corpus: Corpus, settings: FeatureSettings) -> Components:
    """The features, with progress while they are found, and with the visitor's names."""
    settings = settings.model_copy(update={"stop_words": session.spec().data.windows.stop_words})
    key = ("features", corpus.content_hash, settings)
    features = remembered(key, lambda progress: load_features(corpus, settings, progress))
    if changes := format1.component_changes(Components(features, session.names())):
        session.set_names(changes)
    return Components(features, session.names())
