"""Tokens, lemmas, tags and stop lists."""
