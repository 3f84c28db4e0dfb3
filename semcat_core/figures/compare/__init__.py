"""The Compare page's tables and figures."""
