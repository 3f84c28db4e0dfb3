import os

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, semcat_home):
    with driver.serve(semcat_home) as address:
        yield address


@pytest.fixture
def page(browser, server, semcat_home):
    """A new visitor's tab. The test fails if the server prints a traceback meanwhile."""
    log = semcat_home / "server.log"
    seen = len(log.read_text())
    tab = driver.new_visitor(browser, server)
    yield tab
    tab.context.close()
    assert "Traceback" not in log.read_text()[seen:], log.read_text()[seen:]
