"""The sections of the Ask page."""
