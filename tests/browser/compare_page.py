"""Find one's way around the Compare page."""

import pandas as pd

from tests.browser.driver import download, settle


def follow(page, name):
    page.locator(".sc-menu").get_by_role("link", name=name).click()
    page.get_by_role("heading", name=name, exact=True).wait_for()
    settle(page)


def open_section(page, name):
    page.get_by_role("radio", name=name).click()
    settle(page)


def await_results(page, text):
    """Wait for an experiment to end, in results that show this text or in anything worse."""
    worse = page.locator('[data-testid="stException"], .sc-error, button:has-text("Resume")')
    page.get_by_text(text).or_(worse).first.wait_for(timeout=600_000)
    settle(page)
    assert page.get_by_text(text).count()


def table(page, key):
    """A table, as it downloads."""
    button = page.locator(f".st-key-sc-downloads-{key}").get_by_role("button", name="CSV")
    return pd.read_csv(download(page, button), index_col=0)


def figure(page, key, kind):
    """The path of a figure's SVG, PNG or CSV."""
    return download(page, page.locator(f".st-key-chart-{key}").get_by_role("button", name=kind))
