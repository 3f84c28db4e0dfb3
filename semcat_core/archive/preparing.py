"""How typed text is prepared for a run, whether it has its corpus or came from a file."""

from functools import cache
from typing import Any

from semcat_core.archive.data import corpus_facts, origin_of
from semcat_core.corpus.typed import Preparer
from semcat_core.engine.edits import index_of
from semcat_core.engine.shared_run import SharedRun


def preparer_for(run: SharedRun) -> Preparer:
    """What turns typed text into documents as the run's own were made."""
    corpus, facts = run.dataset.corpus, corpus_facts(run.dataset)

    @cache
    def is_frequent(word: str) -> bool:
        if not (corpus and facts and word in corpus.lemmas):
            return False
        return bool(corpus.lemma_counts[corpus.lemmas.index(word)] >= facts.floor)

    windows = origin_of(run.spec.data, run.dataset).windows
    return Preparer(run.documents, facts.language if facts else None, windows, is_frequent)


def rewriting(run: SharedRun, document: int, text: str) -> dict[str, Any]:
    """The edit that gives a document the first mention of its target in a text."""
    target = run.documents.words(index_of(run.documents, document))[0]
    mention = preparer_for(run)(text, target).mentions[0]
    return {"kind": "rewrite", "document": document, "mention": mention}


def inserting(run: SharedRun, after: int, word: str, text: str) -> list[dict[str, Any]]:
    """The edits that put each mention of a word in a text after a document, in their order."""
    mentions = preparer_for(run)(text, word).mentions
    return [{"kind": "insert", "after": after, "mention": each} for each in reversed(mentions)]
