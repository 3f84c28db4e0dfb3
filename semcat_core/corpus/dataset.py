"""A student's data: which files, how they are cut, and what came of it."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold, read_gold, read_targets
from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.corpus.stimuli import read_stimuli
from semcat_core.corpus.windows import (
    Audit,
    TooFewMentions,
    WindowOptions,
    cut_documents,
    frequent_words,
)
from semcat_core.errors import InputError
from semcat_core.progress import Progress, portion, silent
from semcat_core.storage import SAMPLES

FREQUENT = 200
"""How many of the most frequent words are the targets when nothing lists any."""


class DataSpec(BaseModel):
    """Where the data is. A corpus or gold standard that is left out is the bundled sample's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    corpus: Path | None = None
    stimuli: Path | None = None
    gold: Path | None = None
    targets: Path | None = None
    no_gold: bool = False  # Leave the sample's gold standard out as well.
    reading: ReadingOptions = ReadingOptions()
    windows: WindowOptions = WindowOptions()

    @property
    def files(self) -> dict[str, Path]:
        """The user's files that it names, by field."""
        return {name: path for name, path in self if isinstance(path, Path)}

    @property
    def name(self) -> str:
        """What is read, in a few words."""
        path = self.stimuli or self.corpus
        return path.name if path else "the sample"

    @property
    def is_sample(self) -> bool:
        """Whether it names no file of the user's."""
        return not self.files

    @property
    def has_sample_gold(self) -> bool:
        """Whether the sample's gold standard stands in for one of the user's."""
        return not (self.gold or self.no_gold or self.stimuli)

    @property
    def targets_name(self) -> str:
        """Where the targets come from."""
        if listed := self.targets or self.gold:
            return f"the words of {listed.name}"
        return f"the {FREQUENT} most frequent words" if self.no_gold else "the sample's words"


TOY = DataSpec(stimuli=SAMPLES / "toy_stimuli.tsv", gold=SAMPLES / "toy_gold.csv")
"""A dozen documents that can be checked by hand."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Documents in the corpus's order. Stimuli and runs opened from a file have no corpus."""

    documents: Documents
    gold: Gold | None = None
    corpus: Corpus | None = None
    audit: Audit | None = None


def load_dataset(spec: DataSpec, progress: Progress = silent) -> Dataset:
    """Read the files and cut the documents. The small files come first, so as to fail at once."""
    gold = read_gold(spec.gold) if spec.gold or spec.has_sample_gold else None
    targets = read_targets(spec.targets) if spec.targets else None
    if spec.stimuli:
        documents = read_stimuli(spec.stimuli, targets)
        gold = gold and gold.restricted(documents.target_words)
        if spec.gold and gold and not gold.categories:
            raise InputError(f"{spec.gold.name}: has none of the targets of {spec.stimuli.name}")
        return Dataset(documents, gold)
    corpus = read_corpus(spec.corpus, spec.reading, portion(progress, 0, 0.95))
    progress(0.95, "Cutting documents")
    if targets is None:
        targets = gold.words if gold else tuple(frequent_words(corpus, spec.windows, FREQUENT))
    try:
        documents, audit = cut_documents(corpus, targets, spec.windows)
    except TooFewMentions as error:
        place = f"{spec.name}, with {spec.targets_name}"
        raise TooFewMentions(f"{place}: {error}", error.audit) from error
    return Dataset(documents, gold, corpus, audit)
