"""The Categories page's tables and figures."""
