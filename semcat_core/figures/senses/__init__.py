"""The Senses page's tables and figures."""
