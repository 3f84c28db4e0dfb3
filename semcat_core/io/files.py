"""Moved to ``io.text``."""

from semcat_core.io.text import MAX_LINE, MAX_WHOLE, File, read_text

__all__ = ["MAX_LINE", "MAX_WHOLE", "File", "read_text"]
