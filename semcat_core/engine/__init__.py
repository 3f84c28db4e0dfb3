"""A run: its spec, the one stepping loop, and the history that it records."""
