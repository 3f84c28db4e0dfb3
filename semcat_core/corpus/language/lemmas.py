"""The lemma of a word, in any language."""

from semcat_core.corpus.language.tokens import lemmatise, plurals, singular

__all__ = ["lemmatise", "plurals", "singular"]
