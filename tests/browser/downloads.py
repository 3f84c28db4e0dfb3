"""Save a figure or a table through its download menu."""

import pandas as pd

from tests.browser.driver import download


def save_figure(page, key, kind):
    """The path of a figure's SVG, PNG or CSV."""
    menu = page.locator(f".st-key-chart-{key} .sc-download")
    menu.get_by_text("Download").click()
    return download(page, menu.get_by_role("button", name=kind, exact=True))


def save_table(page, key, kind="CSV"):
    """The path of a table's CSV or LaTeX."""
    page.locator(f".st-key-sc-downloads-{key}").get_by_role("button", name="Download").click()
    path = download(page, page.get_by_test_id("stPopoverBody").get_by_role("button", name=kind))
    page.keyboard.press("Escape")
    page.get_by_test_id("stPopoverBody").wait_for(state="hidden")
    return path


def read_table(page, key):
    """A table as it downloads, indexed by its first column."""
    return pd.read_csv(save_table(page, key), index_col=0)
