"""The Graph page's tables and figures."""
