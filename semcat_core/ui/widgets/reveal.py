"""Scroll to what a click has just opened."""

from semcat_core.ui.widgets import browser


def reveal(key: str, subject: object) -> None:
    """Bring a keyed container into view, once for each new ``subject``. Call it inside that one."""
    data = {"key": key, "subject": str(subject)}
    browser.mount("reveal", key=f"reveal-{key}", data=data, height=0)
