"""Questions to a learner, from which it learns nothing."""

import numpy as np
from scipy import sparse

from semcat_core.corpus.documents import Documents, Mention
from semcat_core.engine.shared_run import SharedRun
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET, Decision, Snapshot


def obstacle(run: SharedRun, label: str, position: int) -> str:
    """Why a learner cannot be asked at a position, or "" if it can."""
    track, title = run.track(label), run.spec.title(label)
    if not track.settings.answers:
        lack = f"{title} has no way to place a word without learning it."
        return f"{lack} {track.settings.hint('answers')}".strip()
    if not track.is_blank(position):
        return ""
    if track.settings.batch:
        return f"{title} reads everything at once, so it can be asked only at the last document."
    return f"{title} has read nothing yet, so it has no categories to offer."


def ask(run: SharedRun, label: str, position: int, mentions: tuple[Mention, ...]) -> Decision:
    """Where a learner would put a word after these mentions of it. The likeliest is "chosen"."""
    if problem := obstacle(run, label, run.checked(position)):
        raise InputError(problem)
    settings = run.track(label).settings
    heard = run.documents.take(np.arange(position)).followed_by(mentions)
    if settings.answerer:
        return settings.answer(run.snapshot(label, position), heard)
    decision: Decision | None = run.inspect(label, position, lambda learner: learner.answer(heard))
    if decision is None:
        raise InputError(f"{run.spec.title(label)} gives no category a score for this text.")
    return decision


def by_category(decision: Decision, snapshot: Snapshot) -> np.ndarray:
    """(K,): the probability of each of the snapshot's categories. The rest is a new one's."""
    is_old = (decision.candidates != decision.new) & (
        decision.candidates < len(snapshot.identities)
    )
    found = np.zeros(len(snapshot.identities))
    found[decision.candidates[is_old]] = decision.probabilities[is_old]
    return found


def beside_words(decision: Decision, snapshot: Snapshot) -> np.ndarray:
    """(targets,): the probability of going to the hard category of each word. Unmet ones get 0."""
    return np.append(by_category(decision, snapshot), 0)[snapshot.labels]


def by_class(run: SharedRun, decision: Decision, snapshot: Snapshot, word: str) -> np.ndarray:
    """(gold classes,): Σ_k P(k | probe) · the share of k's other words that are in each class.

    What is left of 1 goes to categories with no word of the gold standard, such as a new one.
    """
    scorer, width = run.scorer, len(snapshot.identities)
    labels = snapshot.labels[scorer.words]
    is_other = (labels != UNMET) & (scorer.words != run.documents.target_numbers.get(word, -1))
    cells = labels[is_other], np.flatnonzero(is_other)
    members = sparse.csr_array((np.ones(is_other.sum()), cells), (width, len(labels)))
    weights = by_category(decision, snapshot) / np.maximum(members.sum(axis=1), 1)
    return np.asarray(weights @ members @ scorer.classes.shares)


def expected_words(
    run: SharedRun, label: str, position: int, shares: np.ndarray
) -> tuple[np.ndarray, bool]:
    """(context words,): how likely each is beside something with these (K,) shares in categories.

    With it comes whether these are the model's own probabilities. A learner that has none gives
    the relative frequencies in its categories' documents.
    """
    snapshot = run.snapshot(label, position)
    table = run.track(label).settings.expectations(snapshot)
    if table is not None:
        return shares @ table, True
    return shares / np.maximum(snapshot.features.sum(axis=1), 1e-300) @ snapshot.features, False


def overall_shares(documents: Documents, position: int) -> np.ndarray:
    """(context words,): each one's share of the context words read so far."""
    read = documents.contexts[: documents.starts[position]]
    return np.bincount(read, minlength=len(documents.context_words)) / max(len(read), 1)
