"""Find one's way around the Compare page."""

from tests.browser.downloads import read_table, save_figure
from tests.browser.driver import PATIENCE, settle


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
    page.get_by_text(text).or_(worse).first.wait_for(timeout=4 * PATIENCE)
    settle(page)
    assert page.get_by_text(text).count()


table, figure = read_table, save_figure
