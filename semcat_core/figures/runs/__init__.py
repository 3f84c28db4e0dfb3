"""The Runs page's tables and figures."""
