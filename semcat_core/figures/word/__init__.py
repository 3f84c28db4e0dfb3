"""The Word page's tables and figures."""
