"""A student's data: which files, how they are read and cut, and what came of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from semcat_core.corpus.clock import dated
from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.features import read_features
from semcat_core.corpus.gold.layouts import LayoutName
from semcat_core.corpus.gold.standard import Gold, WordList, read_word_list
from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.corpus.stimuli import read_stimulus_file
from semcat_core.corpus.windows import (
    Audit,
    TooFewMentions,
    WindowOptions,
    cut_documents,
    frequent_words,
)
from semcat_core.errors import InputError
from semcat_core.io.tables import AmbiguousTable
from semcat_core.io.tables.in_memory import as_file
from semcat_core.io.text import File
from semcat_core.progress import Progress, portion, silent
from semcat_core.storage import SAMPLES

FREQUENT = 200
"""How many of the most frequent words are the targets when nothing lists any."""

ListName = Literal["gold", "targets"]

LIST_FIELDS: dict[ListName, dict[str, str]] = {
    "gold": {
        "layout": "gold_layout",
        "word": "word_column",
        "category": "category_column",
        "typicality": "typicality_column",
    },
    "targets": {"layout": "target_layout", "word": "target_column"},
}
"""For each list, the fields of DataSpec that hold its layout and the column of each role."""


class DataSpec(BaseModel):
    """Where the data is. A corpus or gold standard that is left out is the bundled sample's.

    In Python, ``corpus``, ``stimuli``, ``gold`` and ``targets`` also take lists, dictionaries and
    DataFrames, and ``features`` a DataFrame. Each is kept as a file in the cache folder, under a
    digest of its content.

    Examples
    --------
    >>> data = DataSpec(
    ...     stimuli=[("dog", ["fur", "tail"]), ("fig", "sweet tree")],
    ...     gold={"dog": "animal", "fig": ["fruit", "food"]},
    ... )
    >>> load_dataset(data).gold.categories
    {'dog': ('animal',), 'fig': ('fruit', 'food')}
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    corpus: Path | None = Field(
        None, description="A file, folder or zip of text. Default: the bundled sample."
    )
    stimuli: Path | None = Field(
        None, description="Ready-made documents: a target, a tab and its context words."
    )
    features: Path | None = Field(
        None, description="A table of trials: item, then discrete features, then perhaps label."
    )
    gold: Path | None = Field(
        None, description="Words and their categories. Default: the bundled sample's."
    )
    targets: Path | None = Field(
        None, description="The words to learn. Default: the gold standard's."
    )
    saved_run: Path | None = Field(
        None,
        description="A .semcat file. It supplies the documents, gold standard and targets, where "
        "nothing else is given.",
    )
    no_gold: bool = Field(
        False, description="No scores. Without targets, the most frequent words are learned."
    )
    gold_layout: LayoutName | None = Field(
        None,
        title="Layout",
        description="How the gold standard is laid out: a row for each word (long), a column or a "
        "row for each category, or marks under categories. Default: the only one that fits.",
    )
    word_column: str | None = Field(
        None,
        title="Word",
        description="The gold standard's column of words, or without one the target list's. Give "
        "its name or, if the table has no header, its number from 1.",
    )
    category_column: str | None = Field(
        None, title="Category", description="The gold standard's column of categories."
    )
    typicality_column: str | None = Field(
        None,
        title="Typicality",
        description="The gold standard's column of typicality ratings. An empty name means none.",
    )
    most_typical: Literal["highest", "lowest"] = Field(
        "highest",
        title="Most typical",
        description="Which end of the gold standard's rating scale is typical.",
    )
    target_layout: LayoutName | None = Field(
        None,
        title="Layout",
        description="How the target list is laid out: as a gold standard, or as a plain list.",
    )
    target_column: str | None = Field(
        None, title="Word", description="The target list's column of words, by name or number."
    )
    reading: ReadingOptions = ReadingOptions()
    windows: WindowOptions = WindowOptions()

    @model_validator(mode="before")
    @classmethod
    def _saved_run_is_no_corpus(cls, given: Any) -> Any:
        corpus = given.get("corpus") if isinstance(given, dict) else None
        if isinstance(corpus, str | Path) and str(corpus).lower().endswith(".semcat"):
            return given | {"corpus": None, "saved_run": corpus}
        return given

    @field_validator("corpus", "stimuli", "features", "gold", "targets", mode="before")
    @classmethod
    def _objects_become_files(cls, value: Any, info: ValidationInfo) -> Any:
        return as_file(info.field_name or "", value) if info.mode == "python" else value

    @field_validator(
        "word_column", "category_column", "typicality_column", "target_column", mode="before"
    )
    @classmethod
    def _numbers_name_columns(cls, value: Any) -> Any:
        return str(value) if isinstance(value, int) else value

    @property
    def files(self) -> dict[str, Path]:
        """The user's files that it names, by field."""
        return {name: path for name, path in self if isinstance(path, Path)}

    @property
    def ready_made(self) -> Path | None:
        """The file of stimuli or of features, whose rows are documents as they stand."""
        return self.stimuli or self.features

    @property
    def source(self) -> Path | None:
        """The user's file or folder that the documents are made from."""
        return self.ready_made or self.corpus

    @property
    def name(self) -> str:
        """What is read, in a few words."""
        path = self.source or self.saved_run
        return path.name if path else "the sample"

    @property
    def is_sample(self) -> bool:
        """Whether it names no file of the user's."""
        return not self.files

    @property
    def has_sample_gold(self) -> bool:
        """Whether the sample's gold standard stands in for one of the user's."""
        return not (self.gold or self.no_gold or self.ready_made or self.saved_run)

    @property
    def targets_name(self) -> str:
        """Where the targets come from."""
        if listed := self.targets or self.gold or self.saved_run:
            return f"the words of {listed.name}"
        return f"the {FREQUENT} most frequent words" if self.no_gold else "the sample's words"

    def list_fields(self, which: ListName) -> dict[str, str]:
        """The fields that hold a list's "layout" and the column of each of its roles."""
        fields = LIST_FIELDS[which]
        if which == "targets" and not (self.gold or self.target_layout or self.target_column):
            return {role: LIST_FIELDS["gold"][role] for role in fields}
        return fields

    def list_file(self, which: ListName) -> File:
        """The file of the gold standard or of the targets, in the encoding that was asked for."""
        path = getattr(self, which) or SAMPLES / "gold.csv"
        return File.at(path).unless_utf8(self.reading.encoding)

    def read_list(self, which: ListName) -> WordList:
        """The gold standard or the target list. A question names the option that answers it."""
        fields = self.list_fields(which) if getattr(self, which) else {}
        chosen = {role: getattr(self, name) for role, name in fields.items()}
        layout = chosen.pop("layout", None)
        try:
            return read_word_list(self.list_file(which), layout, chosen, is_gold=which == "gold")
        except AmbiguousTable as error:
            flags = {role: "--" + name.replace("_", "-") for role, name in fields.items()}
            if error.role == "layout":
                advice = f" {' or '.join(error.candidates)}"
            elif error.role == "typicality":
                advice = " NAME, or '' for none"
            else:
                advice = (
                    f" (its name, or its number if there is no header), or give {flags['layout']}"
                )
            raise error.answered_by(flags.get(error.role, flags["layout"]), advice) from error

    def read_gold(self, language: str = "en", known: Collection[str] = ()) -> Gold:
        """The gold standard, folded for a language. Words that are ``known`` stay as written."""
        return _gold(self, self.read_list("gold"), language, known)


TOY = DataSpec(stimuli=SAMPLES / "toy_stimuli.tsv", gold=SAMPLES / "toy_gold.csv")
"""A dozen documents that can be checked by hand."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Documents in the corpus's order. Stimuli and runs opened from a file have no corpus."""

    documents: Documents
    gold: Gold | None = None
    corpus: Corpus | None = None
    audit: Audit | None = None
    lists: Mapping[ListName, WordList] = field(default_factory=dict)  # those of the user
    notes: tuple[str, ...] = ()  # what reading the stimuli had to skip


def load_dataset(
    spec: DataSpec,
    progress: Progress = silent,
    *,
    gold: Gold | None = None,
    targets: Sequence[str] | None = None,
) -> Dataset:
    """Read the files and cut the documents. The small files come first, so as to fail at once.

    ``gold`` and ``targets`` are a saved run's. They stand in where the spec names no file.
    """
    names: tuple[ListName, ...] = ("gold", "targets")
    lists = {name: spec.read_list(name) for name in names if getattr(spec, name)}
    if spec.no_gold:
        gold = None
    if spec.features and (spec.stimuli or spec.corpus):
        raise InputError("give a table of features, stimuli or a corpus, not two of them")
    if spec.ready_made:
        return _from_stimuli(spec, spec.ready_made, lists, gold)
    corpus = read_corpus(spec.corpus, spec.reading, portion(progress, 0, 0.95))
    progress(0.95, "Cutting documents")
    if "gold" in lists:
        gold, targets = _gold(spec, lists["gold"], corpus.language), None
    elif spec.has_sample_gold and gold is None:
        gold = spec.read_gold()
    if "targets" in lists:
        targets = lists["targets"].words(corpus.language)
    if targets is None:
        targets = gold.words if gold else tuple(frequent_words(corpus, spec.windows, FREQUENT))
    try:
        documents, audit = cut_documents(corpus, targets, spec.windows)
    except TooFewMentions as error:
        place = f"{spec.name}, with {spec.targets_name}"
        raise TooFewMentions(f"{place}: {error}", error.audit) from error
    return Dataset(dated(documents, corpus, spec.reading.time_column), gold, corpus, audit, lists)


def _from_stimuli(
    spec: DataSpec, path: Path, lists: Mapping[ListName, WordList], gold: Gold | None
) -> Dataset:
    read = read_features if spec.features else read_stimulus_file
    stimuli = read(File.at(path).unless_utf8(spec.reading.encoding))
    known = {target for target, _ in stimuli.items}
    documents = stimuli.documents(lists["targets"].words(known=known) if spec.targets else None)
    if spec.gold:
        gold = _gold(spec, lists["gold"], "en", known)
    gold = gold and gold.restricted(documents.target_words)
    if spec.gold and gold and not gold.categories:
        raise InputError(f"{spec.gold.name}: has none of the targets of {path.name}")
    return Dataset(documents, gold, lists=lists, notes=tuple(stimuli.notes))


def _gold(spec: DataSpec, listed: WordList, language: str, known: Collection[str] = ()) -> Gold:
    is_reversed = spec.most_typical == "lowest" and spec.gold is not None
    return listed.gold(language, known, lowest_first=is_reversed)
