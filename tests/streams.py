"""Small streams of documents with planted categories."""

import numpy as np

from semcat_core import Run
from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold
from semcat_core.engine.spec import RunSpec

KINDS, WORDS = "abcd", 6


def planted_stimuli(count, seed=0, noise=0.3):
    """Four categories of six words, each with its own eight features and some shared ones."""
    random = np.random.default_rng(seed)
    stimuli = []
    for _ in range(count):
        kind = random.choice(list(KINDS))
        context = [
            f"any{random.integers(20)}"
            if random.random() < noise
            else f"{kind}f{random.integers(8)}"
            for _ in range(random.integers(0, 7))
        ]
        stimuli.append((f"{kind}{random.integers(WORDS)}", context))
    return stimuli


GOLD = Gold({f"{kind}{word}": (kind,) for kind in KINDS for word in range(WORDS)})


def planted(count=300, seed=0, noise=0.3):
    return Dataset(Documents.from_words(planted_stimuli(count, seed, noise)), GOLD)


def planted_run(count=300, **settings):
    return Run(RunSpec(**settings), dataset=planted(count))


def planted_files(folder, count=300):
    """The same stream as a stimuli file and a gold standard."""
    lines = [f"{target}\t{' '.join(context)}\n" for target, context in planted_stimuli(count)]
    rows = [f"{word},{kinds[0]}\n" for word, kinds in GOLD.categories.items()]
    (folder / "stimuli.tsv").write_text("".join(lines))
    (folder / "gold.csv").write_text("word,category\n" + "".join(rows))
    return DataSpec(stimuli=folder / "stimuli.tsv", gold=folder / "gold.csv")


def assert_same_snapshot(first, second):
    assert first.position == second.position
    for name in ("weights", "labels", "identities", "assignments", "features"):
        np.testing.assert_array_equal(getattr(first, name), getattr(second, name), err_msg=name)
    assert dict(first.diagnostics) == dict(second.diagnostics)
    assert (first.decision is None) == (second.decision is None)
    if first.decision:
        for name in ("chosen", "candidates", "probabilities", "terms", "revised"):
            np.testing.assert_array_equal(
                getattr(first.decision, name), getattr(second.decision, name), err_msg=name
            )
