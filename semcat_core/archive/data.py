"""The documents and the gold standard in a saved run, which other runs can read too."""

from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

import numpy as np

from semcat_core.archive.container import Arrays, Reader, reading
from semcat_core.archive.excerpts import Excerpt, Excerpts
from semcat_core.archive.manifest import CorpusFacts, DataEntry
from semcat_core.corpus.dataset import Dataset, DataSpec, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent

_SCORING = ("gold", "no_gold", "most_typical")
_DOCUMENT_ARRAYS = ("targets", "contexts", "starts", "before", "origins")
_EXCERPT_ARRAYS = ("tokens", "origins", "sources", "spans")


@dataclass(frozen=True, eq=False, kw_only=True)
class SavedDataset(Dataset):
    """Documents from a saved run, with what it remembers of their corpus."""

    origin: DataSpec  # how they were made. Its paths are bare names, never to be opened.
    facts: CorpusFacts | None
    excerpts: Excerpts | None

    def named_by(self, path: Path) -> DataSpec:
        """The settings under which ``load_data`` gives these documents."""
        cutting = {"reading": self.origin.reading, "windows": self.origin.windows}
        return DataSpec().model_copy(update=cutting | {"saved_run": path, "no_gold": not self.gold})


def is_saved(spec: DataSpec) -> bool:
    """Whether the documents are those of a saved run."""
    return spec.saved_run is not None and not spec.source


def load_data(spec: DataSpec, progress: Progress = silent) -> Dataset:
    """As ``load_dataset``, with a saved run supplying whatever the spec names no file for."""
    if spec.saved_run is None:
        return load_dataset(spec, progress)
    with reading(spec.saved_run, spec.saved_run.name) as reader:
        saved = unpack(reader)
    words, origin = saved.documents.target_words, saved.origin
    if not is_saved(spec):
        listed = sorted({*words, *(saved.facts.left_out if saved.facts else ())})
        return load_dataset(spec, progress, gold=saved.gold, targets=listed)
    if spec.targets or (spec.reading, spec.windows) != (origin.reading, origin.windows):
        raise InputError(
            f"{spec.saved_run.name} holds documents but not their corpus, so the window, the "
            "targets and the other settings that cut documents cannot change: load the corpus"
        )
    if not (spec.gold or (spec.no_gold and saved.gold)):
        return saved
    # The targets stay those that the first gold standard listed.
    changes = {
        name: getattr(spec, name) for name in (*_SCORING, *spec.list_fields("gold").values())
    }
    changes["targets"] = origin.targets or (origin.gold if saved.facts else None)
    saved = replace(saved, gold=None, origin=bare_names(origin.model_copy(update=changes)))
    if not spec.gold:
        return saved
    gold = spec.read_gold(saved.facts.language if saved.facts else "en", words).restricted(words)
    return replace(saved, gold=gold, lists={"gold": spec.read_list("gold")})


def bare_names(spec: DataSpec) -> DataSpec:
    """The settings with each file's name in place of its path."""
    paths = spec.files.items()
    names = {name: Path(PureWindowsPath(path).name or "data") for name, path in paths}
    return spec.model_copy(update=names)


def origin_of(spec: DataSpec, dataset: Dataset) -> DataSpec:
    """How a run's documents were first made, in a form that can be shown to anyone."""
    if isinstance(dataset, SavedDataset):
        return dataset.origin
    if spec.saved_run:  # It supplied no documents, but perhaps the lists.
        gold = spec.gold or (spec.saved_run if dataset.gold else None)
        targets = spec.targets or (None if spec.gold else spec.saved_run)
        lists = {"saved_run": None, "gold": gold, "no_gold": not gold, "targets": targets}
        spec = spec.model_copy(update=lists)
    return bare_names(spec)


def corpus_facts(dataset: Dataset) -> CorpusFacts | None:
    """The hash, size and such of the corpus, if the documents came from one."""
    if isinstance(dataset, SavedDataset):
        return dataset.facts
    if not (dataset.corpus and dataset.audit):
        return None
    return CorpusFacts(
        hash=dataset.corpus.content_hash,
        words=dataset.corpus.word_count,
        language=dataset.corpus.language,
        own_lemmas=dataset.corpus.own_lemmas,
        floor=dataset.audit.floor,
        left_out=dataset.audit.left_out,
        mentions=dataset.audit.mentions,
    )


def excerpt_at(dataset: Dataset, origin: int) -> Excerpt | None:
    """The title and sentence around a document's origin, from the corpus or from the file."""
    excerpts = _excerpts(dataset, np.array([origin]))
    return excerpts.at(origin) if excerpts else None


def is_same(first: Dataset, second: Dataset) -> bool:
    """Whether two data sets have the same documents and gold standard."""
    ours, theirs = first.documents, second.documents
    return (
        first.gold == second.gold
        and (ours.target_words, ours.context_words) == (theirs.target_words, theirs.context_words)
        and all(np.array_equal(getattr(ours, n), getattr(theirs, n)) for n in _DOCUMENT_ARRAYS)
    )


def pack(dataset: Dataset, sentences: bool) -> tuple[DataEntry, Arrays]:
    """The manifest's entry and the arrays. The corpus's text goes in only with ``sentences``."""
    documents, gold = dataset.documents, dataset.gold
    arrays = {f"data/{name}": getattr(documents, name) for name in _DOCUMENT_ARRAYS}
    if documents.times is not None:
        arrays["data/times"] = documents.times
    if excerpts := _excerpts(dataset, documents.origins):
        excerpts = excerpts if sentences else excerpts.titles_only()
        arrays |= {f"excerpts/{name}": getattr(excerpts, name) for name in _EXCERPT_ARRAYS}
    entry = DataEntry(
        corpus=corpus_facts(dataset),
        target_words=documents.target_words,
        context_words=documents.context_words,
        gold=dict(gold.categories) if gold else None,
        typicality=tuple((*key, value) for key, value in gold.typicality.items()) if gold else (),
        titles=excerpts.titles if excerpts else None,
        forms=excerpts.forms if excerpts else (),
        time_column=documents.time_column,
    )
    return entry, arrays


def unpack(reader: Reader) -> SavedDataset:
    """The data in a file."""
    entry, gold = reader.manifest.data, None
    if entry.gold is not None:
        gold = Gold(entry.gold, {(word, kind): value for word, kind, value in entry.typicality})
    return SavedDataset(
        _read_documents(reader),
        gold,
        origin=bare_names(DataSpec.model_validate(reader.manifest.spec.get("data"))),
        facts=entry.corpus,
        excerpts=_read_excerpts(reader),
    )


def _excerpts(dataset: Dataset, origins: np.ndarray) -> Excerpts | None:
    if isinstance(dataset, SavedDataset):
        return dataset.excerpts
    return Excerpts.of(dataset.corpus, origins) if dataset.corpus else None


def _read_documents(reader: Reader) -> Documents:
    """Compiled code indexes with these arrays unchecked, so every bound is checked here."""
    target_words, words = reader.manifest.data.target_words, reader.manifest.data.context_words
    reader.require(all(len(set(each)) == len(each) for each in (target_words, words)), "a word")
    targets = reader.integers("data/targets", (None,), 0, len(target_words), np.int32)
    contexts = reader.integers("data/contexts", (None,), 0, len(words), np.int32)
    starts = reader.integers("data/starts", (len(targets) + 1,), 0, len(contexts) + 1)
    before = reader.integers("data/before", targets.shape, 0, 2**31, np.int32)
    origins = reader.integers("data/origins", targets.shape, -1)
    reader.require(len(targets), "data/targets")
    reader.require(starts[0] == 0 and starts[-1] == len(contexts), "data/starts")
    reader.require((before <= np.diff(starts)).all(), "data/starts or data/before")
    column = reader.manifest.data.time_column
    times = reader.reals("data/times", targets.shape) if column else None
    reader.require(times is None or not (np.isinf(times).any() or np.isnan(times).all()), "a time")
    return Documents(target_words, words, targets, contexts, starts, before, origins, times, column)


def _read_excerpts(reader: Reader) -> Excerpts | None:
    titles, forms = reader.manifest.data.titles, reader.manifest.data.forms
    if titles is None:
        return None
    tokens = reader.integers("excerpts/tokens", (None,), 0, len(forms), np.int32)
    origins = reader.integers("excerpts/origins", (None,))
    sources = reader.integers("excerpts/sources", origins.shape, 0, len(titles))
    spans = reader.integers("excerpts/spans", (len(origins), 3), 0, len(tokens) + 1)
    return Excerpts(titles, forms, tokens, origins, sources, spans)
