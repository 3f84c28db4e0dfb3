"""The home page's tables and figures."""
