"""The JSON part of a saved run. Files must open in every later release, so fields only grow."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 2
"""Format 2 added each move's cause, each document's likeliest categories, and own seeds."""

Count = Annotated[int, Field(ge=0, lt=2**53)]
Figures = dict[str, Annotated[int, Field(gt=-(2**63), lt=2**63)] | float]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_inf_nan="strings")


class Header(_Part):
    """What every format starts with."""

    format: int = Field(ge=1)
    semcat: str = Field(pattern=r"^[\w.+!-]{1,40}$")


class CorpusFacts(_Part):
    """What a methods section says of the corpus that the documents were cut from."""

    hash: str = Field(pattern=r"^[0-9a-f]{8,128}$")
    words: Count
    language: str
    own_lemmas: bool
    floor: Count  # the fewest occurrences of a context word
    left_out: tuple[str, ...]  # listed targets with too few mentions
    mentions: dict[str, Count] = {}  # each target's, before any cap on its documents


class DataEntry(_Part):
    """The words that the arrays under ``data/`` number, and the gold standard."""

    corpus: CorpusFacts | None
    target_words: tuple[str, ...]
    context_words: tuple[str, ...]
    gold: dict[str, Annotated[tuple[str, ...], Field(min_length=1)]] | None
    typicality: tuple[tuple[str, str, float], ...]
    titles: tuple[str, ...] | None  # None: the documents came from no corpus
    forms: tuple[str, ...]
    time_column: str = ""  # what ``data/times`` holds, if the documents are dated


class DecisionEntry(_Part):
    """A decision, without its arrays."""

    chosen: Count
    parts: tuple[tuple[Literal["prior", "target", "context", "neighbour"], str], ...]
    unit: Literal["log-odds", "votes"]
    new: Count | None
    revised: tuple[tuple[Count, int, int], ...]
    has_counts: bool = False


class SnapshotEntry(_Part):
    """A snapshot, without its arrays."""

    decision: DecisionEntry | None
    diagnostics: Figures
    series: tuple[str, ...]
    own_features: bool


class LearnerEntry(_Part):
    """One learner's results, without their arrays. The dictionaries go by position."""

    key: str = ""  # In format 1, it stood for this learner in the keys of names.
    reached: Count
    learn_seconds: float
    followed_words: bool
    title: str = ""  # This and `soft` describe a plug-in where it is not loaded.
    soft: bool = False
    scores: dict[Count, Figures]
    membership_widths: dict[Count, Count]
    snapshots: dict[Count, SnapshotEntry]


class Manifest(Header):
    """``manifest.json``."""

    learned_by: str = Field(pattern=r"^[\w.+!-]{1,40}$")  # the release that made the results
    code_digest: str = ""  # stands for the code of the plug-ins that made them
    title: str
    position: Count
    names: dict[str, str]
    spec: dict[str, Any]  # every setting, with files by their bare names
    data: DataEntry
    learners: tuple[LearnerEntry, ...]
