"""Gold standards drawn by lot from WordNet, for testing on categories that nothing was tuned on."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from scripts.wordnet import WordNet

GRAINS = {"fine": 6, "medium": 15, "coarse": 40}
"""How many words a category has at each grain."""

WORDS = 300
"""Categories are drawn until the list is this long, or none is left."""


def lineages(folder: Path, vocabulary: Iterable[str]) -> dict[str, list[str]]:
    """The hypernyms of each word's first sense, nearest first, for words that are only nouns."""
    wordnet = WordNet(folder)
    nouns = {entry.offset: entry for senses in wordnet.senses.values() for entry in senses}
    others = {word for entry in wordnet.entries[len(nouns) :] for word in entry.headwords}
    index = (line.split() for line in (folder / "index.noun").read_text("utf-8").splitlines())
    first_senses = {row[0]: row[-int(row[2])] for row in index if row[1:2] == ["n"]}
    found: dict[str, list[str]] = {}
    for word in sorted(set(vocabulary) & first_senses.keys() - others):
        entry = nouns[first_senses[word]]
        if len(word) > 2 and word in entry.headwords:  # no abbreviations, and no names
            found[word] = []
            while entry.hypernyms:
                entry = nouns[entry.hypernyms[0]]
                found[word].append(f"{entry.headwords[0]} {entry.offset}")
    return found


def draw(hypernyms: dict[str, list[str]], size: int, seed: int = 0) -> dict[str, str]:
    """Categories of ``size`` words. None lies inside another.

    A hypernym is a category if it has that many words below it, and none of its hyponyms has.
    """
    counts = Counter(name for lineage in hypernyms.values() for name in lineage)
    members, too_wide = defaultdict(list), set[str]()
    for word, lineage in hypernyms.items():
        if large := [name for name in lineage if counts[name] >= size]:
            members[large[0]].append(word)
            too_wide.update(large[1:])
    random = np.random.default_rng(seed)
    names = random.permutation(sorted(members.keys() - too_wide))[: WORDS // size].tolist()
    return {
        word: name for name in names for word in random.permutation(members[name])[:size].tolist()
    }
