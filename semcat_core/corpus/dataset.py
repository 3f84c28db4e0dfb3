"""A student's data: which files, how they are cut, and what came of it."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold import Gold, read_gold, read_targets
from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.corpus.windows import Audit, WindowOptions, cut_documents
from semcat_core.progress import Progress, silent


class DataSpec(BaseModel):
    """Where the data is. A corpus or gold standard that is left out is the bundled sample's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    corpus: Path | None = None
    stimuli: Path | None = None
    gold: Path | None = None
    targets: Path | None = None
    reading: ReadingOptions = ReadingOptions()
    windows: WindowOptions = WindowOptions()

    @property
    def is_sample(self) -> bool:
        """Whether it names no file of the user's."""
        return not (self.corpus or self.stimuli or self.gold or self.targets)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Documents in the corpus's order. Stimuli and runs opened from a file have no corpus."""

    documents: Documents
    gold: Gold | None = None
    corpus: Corpus | None = None
    audit: Audit | None = None


def load_dataset(spec: DataSpec, progress: Progress = silent) -> Dataset:
    """Read the files and cut the documents."""
    if spec.stimuli:
        lines = [line.partition("\t") for line in spec.stimuli.read_text().splitlines()]
        documents = Documents.from_words((target, rest.split()) for target, _, rest in lines)
        return Dataset(documents, read_gold(spec.gold) if spec.gold else None)
    gold = read_gold(spec.gold)
    corpus = read_corpus(spec.corpus, spec.reading, progress)
    targets = read_targets(spec.targets) if spec.targets else gold.words
    documents, audit = cut_documents(corpus, targets, spec.windows)
    return Dataset(documents, gold, corpus, audit)
