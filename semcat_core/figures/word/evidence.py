"""What a learner has seen of one word: its documents, its context words and its neighbours."""

import numpy as np

from semcat_core.figures.view import View

_SHARED = 6


def mentions(view: View, word: int) -> np.ndarray:
    """The indices of all the documents whose target is this word, read or not."""
    return np.flatnonzero(view.run.documents.targets == word)


def filed_in(view: View, label: str, word: int, category: int) -> np.ndarray:
    """The indices of the word's documents that a learner has in one category."""
    snapshot, own = view.snapshot(label), mentions(view, word)
    own = own[own < snapshot.position]
    return own[snapshot.assignments[own] == category]


def shared_contexts(view: View, label: str, word: int, category: int) -> list[str]:
    """The context words that most tie a word's documents in a category to the rest of it."""
    stream, features = view.run.documents, view.snapshot(label).features
    own = stream.take(filed_in(view, label, word, category)).contexts
    counts = np.bincount(own, minlength=len(stream.context_words))
    # The word's own contexts are taken out, so that it is not its own evidence.
    others = np.maximum(features[category] - counts, 0)
    ties = counts * others / np.maximum(features.sum(axis=0), 1e-12)
    strongest = np.argsort(-ties, kind="stable")[:_SHARED]
    return [stream.context_words[context] for context in strongest if ties[context] > 0]


def graph_neighbours(view: View, label: str, word: int) -> list[tuple[int, float]]:
    """For a learner with a graph, the word's neighbours with their cosines, the nearest first."""
    found = view.run.inspect(label, view.position, lambda learner: learner.graph().neighbours(word))
    return [(each.word, each.cosine) for each in found]
