"""Small corpora, and plain views of them."""

from itertools import pairwise

from semcat_core.corpus.builder import CorpusBuilder
from semcat_core.corpus.windows import WindowOptions, cut_documents
from semcat_core.storage import SAMPLES

FORMATS = SAMPLES / "formats"
KEEP_ALL = {"min_mentions": 1, "min_count": 1, "min_per_million": 0}


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def corpus_of(*paragraphs, language="en"):
    builder = CorpusBuilder(language)
    builder.start_source("text")
    for paragraph in paragraphs:
        builder.add_text(paragraph)
    return builder.build()


def listed(documents):
    return [documents.words(index) for index in range(len(documents))]


def cut(corpus, targets, **options):
    return listed(cut_documents(corpus, targets, WindowOptions(**KEEP_ALL | options))[0])


def mentions(corpus, targets, **options):
    return cut_documents(corpus, targets, WindowOptions(**KEEP_ALL | options))[1].mentions


def units(corpus, starts):
    """The sentences or the paragraphs, with a space between tokens."""
    return [" ".join(corpus.written(start, stop)) for start, stop in pairwise(starts)]


def analyses(corpus):
    """The form, lemma and tag of each word."""
    return [
        (corpus.forms[token], corpus.lemmas[corpus.type_lemmas[token]], corpus.tags[token])
        for token in corpus.tokens
        if corpus.type_lemmas[token] >= 0
    ]
