"""Learners of your own: the class to extend, loading it from a file, and checking it."""
