"""The Grammar page."""
