"""The open run's corpus and its ICA features, for every page that shows them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from semcat_core.corpus.corpus import Corpus
from semcat_core.progress import Progress
from semcat_core.runs.run import Run
from semcat_core.senses.cache import load_features
from semcat_core.senses.settings import FeatureSettings
from semcat_core.ui import forms, state, widgets
from semcat_core.views import markup
from semcat_core.views.components import Components

T = TypeVar("T")

_SETTINGS = "ica"  # their name in the address


def corpus_of(run: Run) -> Corpus | None:
    """A run's corpus. If it has none, say why."""
    if run.dataset.corpus is None:
        cause = (
            "was opened without its corpus" if state.record().archive else "has ready-made stimuli"
        )
        sentence = f"Components and senses are found in a corpus, and this run {cause}. "
        advice = ["Load some text, or the sample, on the ", markup.link("Data page", "Data"), "."]
        widgets.notice(markup.joined([sentence, *advice], ""))
    return run.dataset.corpus


def sidebar(corpus: Corpus) -> FeatureSettings:
    """Show the settings, which the Components and Senses pages share."""
    fields = [name for name in FeatureSettings.model_fields if corpus.tagged or name != "classes"]
    with st.sidebar:
        st.session_state.feature_settings = forms.addressed(FeatureSettings(), _SETTINGS, fields)
    return chosen_settings()


def chosen_settings() -> FeatureSettings:
    """The settings that the sidebar last had."""
    return st.session_state.get("feature_settings", FeatureSettings())


def set_count(count: int) -> None:
    """From a callback, change the number of components."""
    changed = chosen_settings().model_copy(update={"count": count})
    state.set_param(_SETTINGS, changed.model_dump_json(exclude_defaults=True))


def components(corpus: Corpus, settings: FeatureSettings) -> Components:
    """The features, with progress while they are found, and with the visitor's names."""
    key = ("features", corpus.content_hash, settings)
    features = remembered(key, lambda progress: load_features(corpus, settings, progress))
    return Components(features, state.names())


def remembered(key: tuple[Hashable, ...], make: Callable[[Progress], T]) -> T:
    """A result that depends on ``key`` alone, kept for all visitors. Making it can be cancelled.

    Streamlit's caches would replay the progress bar, so they hold only the place for it.
    """
    place = _place(repr(key))
    if not place:
        with widgets.work(f"{key[0]}-{hash(key):x}") as progress:
            place.append(make(progress))
    return place[0]


@st.cache_resource(max_entries=10, show_spinner=False)
def _place(key: str) -> list[Any]:
    return []
