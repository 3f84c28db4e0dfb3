"""ESA, ONETA and grammar induction (McCrae & Cimiano 2014)."""
