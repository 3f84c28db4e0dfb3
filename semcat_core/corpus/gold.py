"""Gold standards: which categories each word belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from semcat_core.corpus.language import word_key
from semcat_core.corpus.tables import read_table
from semcat_core.storage import SAMPLES


@dataclass(frozen=True)
class Gold:
    """Each word's categories, the most typical (or the first listed) first."""

    categories: Mapping[str, tuple[str, ...]]
    typicality: Mapping[tuple[str, str], float] = field(default_factory=dict)  # (word, category)

    @property
    def words(self) -> tuple[str, ...]:
        """The words, in alphabetical order."""
        return tuple(sorted(self.categories))

    def restricted(self, words: Iterable[str]) -> "Gold":
        """The part of the gold standard that is about these words."""
        kept = {word: self.categories[word] for word in words if word in self.categories}
        return Gold(kept, {key: value for key, value in self.typicality.items() if key[0] in kept})


def read_gold(path: Path | str | None = None) -> Gold:
    """The gold standard in a file, or the bundled sample's."""
    table = read_table(Path(path or SAMPLES / "gold.csv"), ["word", "category"])
    categories: dict[str, tuple[str, ...]] = {}
    for word, category in zip(table["word"].map(word_key), table["category"], strict=True):
        categories[word] = (*categories.get(word, ()), word_key(category))
    return Gold(categories)


def read_targets(path: Path | str) -> tuple[str, ...]:
    """The words of a target list."""
    return tuple(sorted({word_key(line) for line in Path(path).read_text().splitlines()} - {""}))
