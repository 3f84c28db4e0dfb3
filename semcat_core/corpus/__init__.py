"""From files to documents: readers, tokens, windows and gold standards."""
