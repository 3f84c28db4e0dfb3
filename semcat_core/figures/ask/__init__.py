"""The tables and figures of the Ask page."""
