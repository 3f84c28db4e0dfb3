"""The sample as SemCat 0.1.0 had it, for the names that users gave on it.

Format 1 kept a name under a digest, and the sample's lemmas have been corrected since, so today's
sample matches none. ``sample_0_1_0.npz`` was written from that release's own results. It has:

| Array | Content |
|---|---|
| ``targets``, ``contexts``, ``lengths``, ``before`` | The documents under the default settings |
| ``old_places``, ``new_places`` | Where each stretch of tokens began, and begins now (or -1) |
| ``facts`` | JSON: both vocabularies, both corpus hashes, and the words behind each digest |

The digests are those of the default components of both methods, and of the senses of the eight
words that the Senses page suggested.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.engine.names import Anchor


def documents() -> Documents:
    """Its documents under the default settings, in the corpus's order."""
    arrays, facts = _content()
    return Documents(
        target_words=tuple(facts["targets"]),
        context_words=tuple(facts["contexts"]),
        targets=arrays["targets"].astype(np.int32),
        contexts=arrays["contexts"].astype(np.int32),
        starts=np.concatenate([[0], np.cumsum(arrays["lengths"], dtype=np.int64)]),
        before=arrays["before"].astype(np.int32),
        origins=np.full(len(arrays["targets"]), -1, np.int64),
    )


def with_todays_keys(names: Mapping[str, str]) -> dict[str, str]:
    """The same entries, with its components, senses and labelled uses under today's keys."""
    return {todays_key(key): text for key, text in names.items()}


def todays_key(key: str) -> str:
    """The key for one of its components, senses or labelled uses. Any other stays as it is."""
    arrays, facts = _content()
    if key in facts["names"]:
        return Anchor.of(*facts["names"][key]).key
    match key.split(":"):
        case ["use", source, place] if source == facts["old_hash"] and place.isdecimal():
            stretch = np.searchsorted(arrays["old_places"], int(place[:9]), "right") - 1
            old, new = int(arrays["old_places"][stretch]), int(arrays["new_places"][stretch])
            if new >= 0:
                return f"use:{facts['new_hash']}:{new + int(place[:9]) - old}"
    return key


@cache
def _content() -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    with np.load(Path(__file__).with_name("sample_0_1_0.npz")) as file:
        arrays = dict(file)
    return arrays, json.loads(arrays.pop("facts").tobytes())
