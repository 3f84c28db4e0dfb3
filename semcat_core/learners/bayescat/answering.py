"""Where BayesCat would put a word that it is asked about, from one hypothesis's counts."""

from collections import Counter
from dataclasses import replace

import numpy as np
from scipy.special import softmax

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Decision, Part, Snapshot
from semcat_core.learners.bayescat.reporting import explain
from semcat_core.learners.bayescat.settings import BayesCatSettings


def answer(settings: BayesCatSettings, snapshot: Snapshot, heard: Documents) -> Decision:
    """The formula for one mention. Several must share a category, so each counts for the next."""
    word, position = int(heard.targets[-1]), snapshot.position
    context = heard.contexts[heard.starts[position] :].tolist()
    sizes, features = snapshot.weights.sum(axis=0), snapshot.features
    own = snapshot.weights[word] if word < len(snapshot.weights) else np.zeros_like(sizes)
    target_mass = (len(heard.target_words) - heard.added_targets) * settings.beta
    earlier = np.arange(len(heard) - position)[:, None]
    prior = (sizes + earlier + settings.alpha) / (position + earlier + len(sizes) * settings.alpha)
    target = (own + earlier + settings.beta) / (sizes + earlier + target_mass)
    terms = [np.log(prior).sum(axis=0), np.log(target).sum(axis=0)]
    room, repeats = features.sum(axis=1) + features.shape[1] * settings.gamma, Counter[int]()
    for place, each in enumerate(context):
        terms.append(np.log((features[:, each] + repeats[each] + settings.gamma) / (room + place)))
        repeats[each] += 1
    table, counts = np.column_stack(terms), np.column_stack([sizes, own, features[:, context]])
    decision = explain(heard, position, 0, softmax(table.sum(axis=1)), table, counts)
    parts = (Part("context", heard.context_words[each]) for each in context)
    return replace(decision, parts=(*decision.parts[:2], *parts))
