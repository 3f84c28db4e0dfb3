"""The Grammar page's tables and figures."""
