"""Fitted topic spaces, kept on disk."""

import hashlib
import json
import zipfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy import sparse

from semcat_core.corpus.corpus import Corpus
from semcat_core.errors import InputError
from semcat_core.grammar.background import SAMPLE_FILES, Background, sample_background
from semcat_core.grammar.solver import Factor
from semcat_core.grammar.space import LeftOut, SpaceOptions, TopicSpace, fit_space
from semcat_core.progress import Progress, portion, silent
from semcat_core.storage import cache_dir, replacing
from semcat_core.version import VERSION

CACHE_BYTES = 600_000_000
"""The spaces that were used longest ago are deleted once the cache is larger than this."""


def load_space(
    corpus: Corpus | None = None, options: SpaceOptions | None = None, progress: Progress = silent
) -> TopicSpace:
    """The topic space of a corpus's sources, or of the sample's Wikipedia leads. It is cached."""
    options = options or SpaceOptions()
    path = _path(corpus, options)
    with suppress(OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile):
        return _read(path, options)  # a missing or damaged file is fitted again
    progress(0, "Counting the words of each article")
    background = sample_background() if corpus is None else Background.from_corpus(corpus)
    space = fit_space(background, options, portion(progress, 0.15, 0.95))
    progress(0.95, "Saving the topics")
    with suppress(InputError, OSError):  # a full or read-only disk only costs the next fit
        _write(path, space)
        _trim(path)
    return space


def _path(corpus: Corpus | None, options: SpaceOptions) -> Path:
    digest = hashlib.sha256(f"{VERSION} {options.model_dump_json()}".encode())
    if corpus is None:
        for file in SAMPLE_FILES:
            digest.update(file.read_bytes())
    else:
        digest.update(corpus.content_hash.encode())
    return cache_dir() / "spaces" / f"{digest.hexdigest()}.npz"


def _write(path: Path, space: TopicSpace) -> None:
    background, counts = space.background, space.background.counts
    labels = [background.terms, background.titles, background.language, background.spellings]
    with replacing(path) as temporary:
        np.savez(
            temporary,
            labels=np.frombuffer(json.dumps([*labels, asdict(space.left_out)]).encode(), np.uint8),
            counts=counts.data.astype(np.min_scalar_type(counts.data.max())),
            rows=counts.indices,
            starts=counts.indptr,
            columns=space.solver.factor.columns,
            triangle=space.solver.factor.triangle,
        )


def _read(path: Path, options: SpaceOptions) -> TopicSpace:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        terms, titles, language, spellings, left_out = json.loads(stored["labels"].tobytes())
        parts = stored["counts"].astype(np.int32), stored["rows"], stored["starts"]
        factor = Factor(stored["columns"], stored["triangle"])
    with suppress(OSError):
        path.touch()
    counts = sparse.csc_array(parts, (len(terms), len(titles)))
    background = Background(counts, tuple(terms), tuple(titles), language, spellings)
    return TopicSpace(background, options, LeftOut(**left_out), factor)


def _trim(newest: Path) -> None:
    others = set(newest.parent.glob("[!.]*.npz")) - {newest}
    size = newest.stat().st_size
    for file in sorted(others, key=lambda file: file.stat().st_mtime, reverse=True):
        size += file.stat().st_size
        if size > CACHE_BYTES:
            file.unlink(missing_ok=True)
