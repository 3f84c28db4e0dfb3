"""The file that holds a whole run: its documents, its results and the user's names."""

SUFFIX = ".semcat"
