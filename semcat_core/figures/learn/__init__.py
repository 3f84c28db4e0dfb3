"""The Learn page's tables and figures."""
