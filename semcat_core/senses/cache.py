"""Fitted features, kept on disk."""

import hashlib
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from semcat_core.corpus.corpus import Corpus
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.senses.features import Features, fit_features
from semcat_core.senses.settings import FeatureSettings
from semcat_core.storage import cache_dir, replacing
from semcat_core.version import VERSION

_KEPT_FILES = 24
_ARRAYS = ("frequencies", "strengths", "axes", "coherence", "settled")


def load_features(
    corpus: Corpus, settings: FeatureSettings | None = None, progress: Progress = silent
) -> Features:
    """The ICA features of a corpus. They are seeded, and cached by the corpus's content."""
    settings = settings or FeatureSettings()
    path = cache_dir() / "features" / f"{_key(corpus.content_hash, settings)}.npz"
    with suppress(OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile):
        return _read(path, corpus, settings)  # A missing or damaged file is fitted again.
    features = fit_features(corpus, settings, progress)
    with suppress(InputError, OSError):  # A full disk only costs the next fit.
        _write(path, features)
    return features


def _key(source: str, settings: FeatureSettings) -> str:
    described = f"{VERSION} {source} {settings.model_dump_json()}"
    return hashlib.sha256(described.encode()).hexdigest()[:20]


def _read(path: Path, corpus: Corpus, settings: FeatureSettings) -> Features:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        words = tuple(json.loads(stored["words"].tobytes()))
        arrays = {name: stored[name] for name in _ARRAYS}
    with suppress(OSError):
        path.touch()
    return Features(settings, corpus.content_hash, words, **arrays)


def _write(path: Path, features: Features) -> None:
    arrays = {name: getattr(features, name) for name in _ARRAYS}
    arrays["words"] = np.frombuffer(json.dumps(features.words).encode(), np.uint8)
    with replacing(path) as temporary:
        np.savez(temporary, **arrays)
    by_use = sorted(path.parent.glob("[!.]*.npz"), key=lambda file: file.stat().st_mtime)
    for stale in by_use[:-_KEPT_FILES]:
        stale.unlink(missing_ok=True)
