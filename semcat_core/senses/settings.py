"""How a corpus becomes ICA features."""

from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

Method = Literal["best", "paper"]
"""How a word's uses are encoded and clustered."""

MOST_COMPONENTS = 1000
PAPER_WORDS = 6000  # Šimon & Hong had 5,969.
_ENOUGH_WORDS = 500
_AUTOMATIC: dict[str, Any] = {"placeholder": "automatic"}


class FeatureSettings(BaseModel):
    """The settings of a set of components. The defaults are those of the method ``best``."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    count: int | None = Field(
        None,
        ge=2,
        le=MOST_COMPONENTS,
        title="Components",
        json_schema_extra=_AUTOMATIC,
        description="Left empty: 200 (with log, the paper's 100), or one for every 30 words of a "
        "small vocabulary. 1,000 take a few minutes.",
    )
    weighting: Literal["ppmi", "log"] = Field(
        "ppmi",
        title="Weighting",
        description="The paper takes log(1 + count). Positive pointwise mutual information (ppmi) "
        "discounts words that are frequent everywhere.",
    )
    window: int = Field(
        4,
        ge=1,
        le=20,
        title="Window",
        description="Words counted on each side of a word, inside its sentence.",
    )
    floor: int | None = Field(
        None,
        ge=1,
        le=10**9,
        title="Frequency floor",
        json_schema_extra=_AUTOMATIC,
        description="Words with fewer occurrences than this are left out. Left empty: 5, or as "
        "low as 2 if a small corpus needs that to keep 500 words.",
    )
    words: int = Field(
        30_000,
        ge=10,
        le=50_000,
        title="Most words",
        description="Only this many of the most frequent words are kept. The paper had 5,969.",
    )
    classes: str = Field(
        "",
        max_length=200,
        title="Word classes",
        description="How the tags of the words to keep begin, such as N V. Left empty: nouns, "
        "verbs, adjectives and adverbs.",
    )
    seed: int = Field(
        0,
        ge=0,
        lt=2**32,
        title="Seed",
        description="Where the search starts. Sharp components come back with every seed.",
    )
    stop_words: tuple[str, ...] | None = None  # the Data page's list, if it was edited

    def for_method(self, method: Method) -> "FeatureSettings":
        """These settings, with the paper's window, weighting and size if the method is its."""
        if method == "best":
            return self
        published = {"weighting": "log", "window": 4, "words": min(self.words, PAPER_WORDS)}
        return self.model_copy(update=published)

    def usual_floor(self, frequencies: np.ndarray) -> int:
        """The frequency floor for words of these frequencies, if none is asked for."""
        return next((n for n in (5, 4, 3) if (frequencies >= n).sum() >= _ENOUGH_WORDS), 2)

    def usual_count(self, words: int) -> int:
        """The number of components for a vocabulary, if none is asked for."""
        most = 100 if self.weighting == "log" else 200
        return min(most, max(words // 30, min(10, words // 5), 2))
