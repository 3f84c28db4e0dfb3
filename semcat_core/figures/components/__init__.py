"""The Components page's tables and figures."""
