"""Small backgrounds for the tests of topics and grammars."""

import json

import numpy as np
from scipy import sparse

from semcat_core.corpus.builder import CorpusBuilder
from semcat_core.grammar.background import Background

ARTICLES = {
    "Cat": "The cat is a small animal. Cats hunt mice and purr.",
    "Dog": "The dog is a loyal animal. Dogs bark at cats.",
    "Train": "A train goes from a station to a station. Trains are leaving on time.",
    "Berlin": "Berlin is a city on a river. People travel to Berlin from Paris.",
    "Week": "Monday is the first day of the week, and Sunday comes before it.",
    "Money": "A ticket has a price in euros. A cheap fare costs two pounds.",
}


def corpus_of(articles=ARTICLES):
    builder = CorpusBuilder()
    for title, text in articles.items():
        builder.start_source(title, {})
        builder.add_text(text)
    return builder.build()


def background_of(articles=ARTICLES):
    return Background.from_corpus(corpus_of(articles))


def counted(counts):
    """A background from a term × article array."""
    terms, articles = np.shape(counts)
    return Background(
        sparse.csc_array(np.asarray(counts, np.int32)),
        tuple(f"t{n}" for n in range(terms)),
        tuple(f"a{n}" for n in range(articles)),
    )


def write_articles(path, articles=ARTICLES):
    lines = (json.dumps({"title": title, "text": text}) + "\n" for title, text in articles.items())
    path.write_text("".join(lines))
    return path
