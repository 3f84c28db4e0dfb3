"""Files as bytes, text and tables."""
