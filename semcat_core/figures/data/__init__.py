"""The Data page's tables and figures."""
