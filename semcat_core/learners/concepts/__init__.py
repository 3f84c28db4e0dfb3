"""The concept learner: one category for each word, in one pass."""
