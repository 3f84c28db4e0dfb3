"""The terms that the home page lists and that help texts share."""

from semcat_core.corpus.dataset import DataSpec

TERMS = {
    "Target": "A word whose category is to be learned.",
    "Document": "One mention of a target, with the content words on either side of it.",
    "Feature": "A context word that goes with a category.",
    "Gold standard": "A list of words and their right categories. Learners never see it; it only "
    "gives the scores.",
    "BayesCat": "A Bayesian model in which each document comes from one category, which has its "
    "own likely targets and features.",
    "Particle": "One hypothesis about the category of every document so far. The filter keeps "
    "many, copies those that predict the next document well and drops the rest.",
    "Effective sample size": "How many equally good particles the present ones were worth, just "
    "before they were drawn again. It falls when a document suits only a few of them.",
    "Distinct particles": "How many different hypotheses are left after the draw.",
    "Sample impoverishment": "Each draw copies some particles and drops others, so before long all "
    "descend from one, and no later evidence can change what that one decided.",
    "Chinese Whispers": "A clustering of the word graph: each word takes the class with the most "
    "weight among its neighbours, again and again.",
    "Concept learner": "SemCat's own learner, which is in none of the papers. It gives each word "
    "one category, by all the contexts in which it has met the word so far.",
    "Soft and hard": "BayesCat spreads a word's mentions over categories (soft). Its hard "
    "category is the one with the largest P(word | category) · P(category | word).",
    "Number of clusters": "How many categories are some word's hard category.",
    "Variance of cluster sizes": "How unequal the clusters are. A few huge ones make it large.",
    "Purity": "The share of words that are in their cluster's commonest gold class.",
    "Collocation": "The share of words that are in their gold class's commonest cluster.",
    "PC-F1": "The harmonic mean of purity and collocation.",
    "V-measure": "The harmonic mean of homogeneity (clusters hold one class) and completeness "
    "(classes lie in one cluster), both measured by entropy. It favours many small clusters.",
    "Cluster-F1": "Each word is given a gold class through its clusters, and F1 is averaged over "
    "the classes. Singletons score 1, so read it beside its chance level.",
    "AMI": "Adjusted mutual information: 1 for the gold standard itself and 0 for chance, however "
    "many clusters there are.",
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
_TEXT_CAVEAT = (
    "The sample's text is from a dictionary and an encyclopaedia, which makes the task easier than "
    "learning from speech."
)


def caveat(data: DataSpec) -> str:
    """What to remember about those parts of the sample that some data uses."""
    return _GOLD_CAVEAT * data.has_sample_gold + _TEXT_CAVEAT * (not (data.corpus or data.stimuli))


def explain(*terms: str) -> str:
    """The entries of those of these terms that have one."""
    return " ".join(f"{term}: {TERMS[term]}" for term in terms if term in TERMS)
