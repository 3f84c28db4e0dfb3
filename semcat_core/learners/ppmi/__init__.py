"""The batch baseline: PPMI vectors, clustered by a library method."""
