"""ICA word features and sense induction (Šimon & Hong 2007)."""
