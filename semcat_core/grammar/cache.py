"""Fitted topic spaces, kept on disk."""

import hashlib
import json
from dataclasses import asdict
from typing import BinaryIO

import numpy as np
from scipy import sparse

from semcat_core.corpus.corpus import Corpus
from semcat_core.grammar.background import SAMPLE_FILES, Background, sample_background
from semcat_core.grammar.solver import Factor
from semcat_core.grammar.space import LeftOut, SpaceOptions, TopicSpace, fit_space
from semcat_core.io.cache import DiskCache
from semcat_core.progress import Progress, portion, silent


def _save(space: TopicSpace, file: BinaryIO) -> None:
    background, counts = space.background, space.background.counts
    labels = [background.terms, background.titles, background.language, background.spellings]
    labels += [space.options.model_dump(), asdict(space.left_out)]
    np.savez(
        file,
        labels=np.frombuffer(json.dumps(labels).encode(), np.uint8),
        counts=counts.data.astype(np.min_scalar_type(counts.data.max())),
        rows=counts.indices,
        starts=counts.indptr,
        columns=space.solver.factor.columns,
        triangle=space.solver.factor.triangle,
    )


def _load(file: BinaryIO) -> TopicSpace:
    with np.load(file, allow_pickle=False) as stored:
        labels = json.loads(stored["labels"].tobytes())
        parts = stored["counts"].astype(np.int32), stored["rows"], stored["starts"]
        factor = Factor(stored["columns"], stored["triangle"])
    terms, titles, language, spellings, options, left_out = labels
    counts = sparse.csc_array(parts, (len(terms), len(titles)))
    background = Background(counts, tuple(terms), tuple(titles), language, spellings)
    return TopicSpace(background, SpaceOptions(**options), LeftOut(**left_out), factor)


SPACES = DiskCache("space", ("grammar", "corpus/language"), _save, _load)


def load_space(
    corpus: Corpus | None = None, options: SpaceOptions | None = None, progress: Progress = silent
) -> TopicSpace:
    """The topic space of a corpus's sources, or of the sample's Wikipedia leads. It is cached."""
    chosen = options or SpaceOptions()

    def fit() -> TopicSpace:
        progress(0, "Counting the words of each article")
        background = sample_background() if corpus is None else Background.from_corpus(corpus)
        return fit_space(background, chosen, portion(progress, 0.15, 1))

    source = _sample_digest() if corpus is None else corpus.content_hash
    return SPACES.get(source, chosen.model_dump_json(), fit)


def _sample_digest() -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in SAMPLE_FILES)).hexdigest()
