"""The wug test on real words that are held out of learning, and how quickly it is answered.

python -m benchmarks.ask DATA_DIR
"""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.learning import load_pair, make_parser, print_row
from semcat_core import Run, RunSpec
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine import probes
from semcat_core.engine.shared_run import SharedRun

MODELS = ("particle-filter", "whispers", "word-mixture", "concepts")
MENTIONS = (1, 5, 20)
HELD_OUT = 60


def held_out_words(dataset: Dataset) -> np.ndarray:
    """A seeded sample of the targets that have enough mentions."""
    frequent = np.flatnonzero(np.bincount(dataset.documents.targets) >= max(MENTIONS))
    return np.random.default_rng(0).choice(frequent, HELD_OUT, replace=False)


def without(dataset: Dataset, words: np.ndarray) -> Dataset:
    """The data with no document about these words, and none of them as context."""
    whole = dataset.documents
    kept = whole.take(np.flatnonzero(~np.isin(whole.targets, words)))
    hidden = [whole.context_numbers.get(whole.target_words[word], -1) for word in words]
    is_kept = ~np.isin(kept.contexts, hidden)
    counted = np.append(0, np.cumsum(is_kept))
    starts = counted[kept.starts]
    before = (counted[kept.starts[:-1] + kept.before] - starts[:-1]).astype(np.int32)
    arrays = kept.targets, kept.contexts[is_kept], starts, before, kept.origins
    return Dataset(Documents(kept.target_words, kept.context_words, *arrays), dataset.gold)


def hits(dataset: Dataset, run: SharedRun, label: str, words: np.ndarray) -> Iterator[list[float]]:
    """For each word: whether each number of its mentions is enough, and the chance of that.

    A hit is a likeliest category whose commonest gold class is the word's. Chance is the share of
    hits among the answers about the other words, so it allows for a learner's favourite category.
    """
    whole, snapshot, scorer = dataset.documents, run.snapshot(label, len(run)), run.scorer
    overlaps, random = scorer.overlaps(snapshot), np.random.default_rng(0)
    commonest = np.where(overlaps.any(axis=1), overlaps.argmax(axis=1), -1)
    answers = np.empty((len(words), len(MENTIONS)), int)
    for row, word in enumerate(words):
        own = random.permutation(np.flatnonzero(whole.targets == word))
        for column, count in enumerate(MENTIONS):
            heard = tuple(whole.mention(index) for index in own[:count])
            decision = probes.ask(run, label, len(run), heard)
            answers[row, column] = (
                -1 if decision.chosen == decision.new else commonest[decision.chosen]
            )
    classes = scorer.classes.primary[np.searchsorted(scorer.words, words)]
    for row, own_class in enumerate(classes):
        yield [*(answers[row] == own_class), (np.delete(answers, row, 0) == own_class).mean()]


def main() -> None:
    data = make_parser(__doc__).parse_args().data
    print_row("Corpus", "Learner", *(f"{count} mentions" for count in MENTIONS), "Chance")
    for name in ("wikipedia", "childes"):
        dataset = load_pair(data, name)
        words = held_out_words(dataset)
        run = SharedRun(
            RunSpec(learners=MODELS, order="shuffled"), without(dataset, words), follow_words=False
        )
        for label in MODELS:
            shares = np.mean(list(hits(dataset, run, label, words)), axis=0)
            print_row(name, label, *(f"{share:.0%}" for share in shares))
    sample = Run(RunSpec(learners=MODELS, order="shuffled")).seek()
    for label in MODELS:
        seconds = []
        for _ in range(5):
            began = time.perf_counter()
            sample.ask("The wug barked and wagged its tail.", "wug", label)
            seconds.append(time.perf_counter() - began)
        print(f"{label}: a probe at the sample's last document takes {np.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
