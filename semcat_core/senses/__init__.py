"""ICA word features and sense induction (Hong & Simon 2007)."""
