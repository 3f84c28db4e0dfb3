"""The terms that the home page lists and that help texts share."""

from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.child_speech import is_demo
from semcat_core.learners.registry import MODELS
from semcat_core.metrics.registry import METRICS

TERMS = {
    "Target": "A word whose category is to be learned.",
    "Document": "One mention of a target, with the content words on either side of it.",
    "Feature": "A context word that goes with a category.",
    "Gold standard": "A list of words and their right categories. Learners never see it; it only "
    "gives the scores.",
    **{model.title: model.summary for model in MODELS.values() if model.summary},
    "Particle": "One hypothesis about the category of every document so far. The filter keeps "
    "many, copies those that predict the next document well and drops the rest.",
    "Effective sample size": "How many equally good particles the present ones were worth, just "
    "before they were drawn again. It falls when a document suits only a few of them.",
    "Distinct particles": "How many different hypotheses are left after the draw.",
    "Sample impoverishment": "Each draw copies some particles and drops others, so before long all "
    "descend from one, and no later evidence can change what that one decided.",
    "Fork": "A run with an edited past, such as one document dropped.",
    "Soft and hard": "BayesCat spreads a word's mentions over categories (soft). Its hard "
    "category is the one with the largest P(word | category) · P(category | word).",
    **{metric.title: metric.description for metric in METRICS.values()},
    "Chance": "The score of the same clustering with its words shuffled.",
    "Relevance": "At 1, features are a category's most frequent context words. At 0, they are "
    "those most particular to it.",
    "Component": "An axis of meaning that independent component analysis (ICA) finds in the "
    "contexts of words. The words that respond most to it are its label.",
    "Sense": "A cluster of one word's uses whose contexts are alike.",
    "ONETA": "A measure of how alike two texts are, by the encyclopaedia articles that they "
    "resemble, corrected for the overlap between those articles.",
}

_GOLD_CAVEAT = (
    "The sample's gold standard is model-labelled and checked against WordNet: it is not human "
    "norms. "
)
_DEMO_CAVEAT = (
    "These transcripts are model-written, with a planted order of acquisition. They show how a "
    "study works, and say nothing about children."
)
_TEXT_CAVEAT = (
    "The sample's text is from a dictionary and an encyclopaedia, which makes the task easier than "
    "learning from speech."
)


def caveat(data: DataSpec) -> str:
    """What to remember about those parts of the sample that some data uses."""
    if is_demo(data):
        return _DEMO_CAVEAT
    gold = _GOLD_CAVEAT if data.has_sample_gold else ""
    return gold if data.source else gold + _TEXT_CAVEAT


def explain(*terms: str) -> str:
    """The entries of those of these terms that have one."""
    return " ".join(f"{term}: {TERMS[term]}" for term in terms if term in TERMS)
