"""Fitted features, kept on disk."""

import json
from typing import BinaryIO

import numpy as np

from semcat_core.corpus.corpus import Corpus
from semcat_core.io.cache import DiskCache
from semcat_core.progress import Progress, silent
from semcat_core.senses.features import Features, fit_features
from semcat_core.senses.settings import FeatureSettings

_ARRAYS = ("frequencies", "strengths", "axes", "coherence", "settled")


def _save(features: Features, file: BinaryIO) -> None:
    labels = json.dumps([features.settings.model_dump(), features.source, features.words])
    arrays = {name: getattr(features, name) for name in _ARRAYS}
    np.savez(file, labels=np.frombuffer(labels.encode(), np.uint8), **arrays)


def _load(file: BinaryIO) -> Features:
    with np.load(file, allow_pickle=False) as stored:
        settings, source, words = json.loads(stored["labels"].tobytes())
        arrays = {name: stored[name] for name in _ARRAYS}
    return Features(FeatureSettings(**settings), source, tuple(words), **arrays)


FEATURES = DiskCache("features", ("senses", "corpus/language"), _save, _load)


def load_features(
    corpus: Corpus, settings: FeatureSettings | None = None, progress: Progress = silent
) -> Features:
    """The ICA features of a corpus. They are seeded, and cached by the corpus's content."""
    chosen = settings or FeatureSettings()
    key = chosen.model_dump_json()
    return FEATURES.get(corpus.content_hash, key, lambda: fit_features(corpus, chosen, progress))
