"""The orders in which documents can be presented."""

from typing import Literal, get_args

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold
from semcat_core.engine.scoring import Scorer
from semcat_core.errors import InputError

Order = Literal["corpus", "shuffled", "blocked", "interleaved", "chronological"]
ORDERS: tuple[Order, ...] = get_args(Order)


def possible_orders(documents: Documents, gold: Gold | None) -> tuple[Order, ...]:
    """The orders that some data allows: two need a gold standard, and one needs times."""
    has_gold = Scorer(documents.target_words, gold).has_gold
    allowed = {
        "blocked": has_gold,
        "interleaved": has_gold,
        "chronological": documents.times is not None,
    }
    return tuple(order for order in ORDERS if allowed.get(order, True))


def arrange(documents: Documents, order: Order, seed: int, gold: Gold | None) -> Documents:
    """The same documents in the order asked for.

    Blocked and interleaved orders go by each target's first gold class; targets without one
    make one more class. Blocked shows one class after another. Interleaved spreads each class
    evenly over the whole stream, so that it does not end with a block of the largest class.
    Chronological keeps the corpus's order among equal times, and puts undated documents last.
    """
    if order == "corpus":
        return documents
    if order == "chronological":
        if documents.times is None:
            raise InputError(
                "the chronological order needs dated texts: give a corpus with a column "
                "age_months, or name another as the time column"
            )
        return documents.take(np.argsort(documents.times, kind="stable"))
    random = np.random.default_rng(seed)
    shuffled = random.permutation(len(documents))
    if order == "shuffled":
        return documents.take(shuffled)
    scorer = Scorer(documents.target_words, gold)
    if not scorer.has_gold:
        raise InputError(f"the {order} order goes by gold category, and no target has one")
    classes = np.full(len(documents.target_words), len(scorer.class_names))
    classes[scorer.words] = scorer.classes.primary
    turns = random.permutation(len(scorer.class_names) + 1)[classes[documents.targets[shuffled]]]
    blocked = shuffled[np.argsort(turns, kind="stable")]
    if order == "blocked":
        return documents.take(blocked)
    places = np.concatenate([(np.arange(size) + 0.5) / size for size in np.bincount(turns)])
    return documents.take(blocked[np.argsort(places, kind="stable")])
