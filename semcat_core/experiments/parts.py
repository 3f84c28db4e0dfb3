"""The development and test parts of a gold standard."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.gold.standard import Gold
from semcat_core.engine.scoring import Scorer
from semcat_core.errors import InputError

ALL, DEVELOPMENT, TEST = "all", "development", "test"
_TEST_TENTHS = 3


def split_gold(gold: Gold, seed: int = 0) -> dict[str, Gold]:
    """70% of each category's words for development and 30%, to the nearest word, for the test.

    A word goes by its first category. No corpus has a say, so that a word stays in its part
    whichever text is read.
    """
    members = defaultdict(list)
    for word in gold.words:
        members[gold.categories[word][0]].append(word)
    random, held_out = np.random.default_rng(seed), set()
    for _, words in sorted(members.items()):
        count = (_TEST_TENTHS * len(words) + 5) // 10
        held_out |= {words[place] for place in random.permutation(len(words))[:count]}
    return {
        DEVELOPMENT: gold.restricted(word for word in gold.words if word not in held_out),
        TEST: gold.restricted(sorted(held_out)),
    }


def part_scorers(dataset: Dataset, split_seed: int | None) -> dict[str, Scorer]:
    """A scorer for the whole gold standard and, if there is a seed to split it, for each part."""
    return word_scorers(dataset.documents.target_words, dataset.gold, split_seed)


def word_scorers(
    words: Sequence[str], gold: Gold | None, split_seed: int | None
) -> dict[str, Scorer]:
    """As ``part_scorers``, for any targets."""
    scorers = {ALL: Scorer(words, gold)}
    if split_seed is not None:
        if gold is None:
            raise InputError("development and test parts need a gold standard, and there is none")
        for part, own in split_gold(gold, split_seed).items():
            scorers[part] = Scorer(words, own, is_part=True)
            if not scorers[part].has_gold:
                raise InputError(f"the gold standard is too small to split: no {part} target")
    return scorers
