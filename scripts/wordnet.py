"""Read WordNet 3.0's database files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_CONCRETE_FILES = {5, 6, 8, 13, 20}  # animals, artefacts, parts of the body, foods and plants


class Entry(NamedTuple):
    """A synset. Offsets are unique within one part of speech."""

    offset: str
    concrete: bool
    headwords: list[str]
    hypernyms: list[str]
    gloss: str


class WordNet:
    """The entries, the nouns and the irregular forms in a folder of WordNet's files."""

    def __init__(self, folder: Path) -> None:
        self._nouns = {entry.offset: entry for entry in _entries(folder / "data.noun")}
        self.entries = list(self._nouns.values())
        for part in ("verb", "adj", "adv"):
            self.entries += _entries(folder / f"data.{part}")
        self.words = {word.lower() for entry in self.entries for word in entry.headwords}
        self.senses: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self._nouns.values():
            for word in entry.headwords:
                self.senses[word].append(entry)
        self.nouns = {word.lower() for word in self.senses}
        self.common_nouns = {word for word in self.senses if word.islower()}
        self.concrete_nouns = {
            word for word in self.common_nouns if any(e.concrete for e in self.senses[word])
        }
        self.irregular_plurals = _exceptions(folder / "noun.exc")
        self.irregular_verbs = _exceptions(folder / "verb.exc")

    def hypernyms(self, noun: str) -> set[str]:
        """The headwords of everything that any sense of a noun is a kind of."""
        found: set[str] = set()
        offsets = [offset for entry in self.senses.get(noun, []) for offset in entry.hypernyms]
        while offsets:
            entry = self._nouns[offsets.pop()]
            found.update(entry.headwords)
            offsets += entry.hypernyms
        return found


def _entries(path: Path) -> Iterator[Entry]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):  # the licence
            continue
        head, _, gloss = line.partition(" | ")
        cells = head.split()
        words = cells[4 : 4 + 2 * int(cells[3], 16) : 2]
        yield Entry(
            offset=cells[0],
            concrete=int(cells[1]) in _CONCRETE_FILES,
            headwords=[re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in words],
            hypernyms=re.findall(r" @ (\d{8})", head),
            gloss=gloss.strip(),
        )


def _exceptions(path: Path) -> dict[str, str]:
    rows = (line.split() for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: row[1] for row in rows}
