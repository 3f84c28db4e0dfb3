"""A real server and a real browser, for the tests, the benchmarks and the screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# In milliseconds. A first step may have to compile; with a warm cache, fewer seconds fail sooner.
PATIENCE = 1000 * int(os.environ.get("SEMCAT_TEST_PATIENCE", 120))
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
expect.set_options(timeout=PATIENCE)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(home, port=None, command=(sys.executable, "-m", "semcat_core"), cwd=None, **environment):
    """Run the dashboard on loopback, and yield its address. Its output goes to home/server.log."""
    port = port or free_port()
    home.mkdir(parents=True, exist_ok=True)
    environment.setdefault("SEMCAT_WARM_UP", "0")
    environment |= {"SEMCAT_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"}
    with (home / "server.log").open("a") as log:
        server = subprocess.Popen(
            [*command, "--port", str(port)],
            env=os.environ | environment,
            stdout=log,
            stderr=log,
            cwd=cwd,
        )
    try:
        for _ in range(1200):
            assert server.poll() is None, (home / "server.log").read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield Address(f"http://localhost:{port}", server.pid)
    finally:
        server.kill()
        server.wait()


class Address(str):
    """A server's address, with its process id."""

    def __new__(cls, url, pid):
        address = super().__new__(cls, url)
        address.pid = pid
        return address


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


def new_visitor(browser, address, scheme="light", size=(1366, 768)):
    """A tab with cookies of its own, in which addresses such as "/Learn" are the server's."""
    viewport = {"width": size[0], "height": size[1]}
    context = browser.new_context(base_url=address, viewport=viewport, color_scheme=scheme)
    context.set_default_timeout(PATIENCE)
    return context.new_page()


def settle(page, quiet=250):
    """Wait until the page has been drawn and has stayed idle, and check that it did not crash."""
    page.evaluate("window.busyAt = performance.now()")
    page.wait_for_function(
        """quiet => {
            if (document.querySelector('[data-testid="stException"]')) return true;
            const idle = document.querySelector('[data-test-script-state="notRunning"] .sc-head')
                && !document.querySelector('[data-testid="stSkeleton"], .sc-player[data-busy]')
                && !document.querySelector('body:has(.st-key-player):not(:has(.sc-player))')
                && !document.querySelector('.sc-stage[aria-busy="true"]')
                && [...document.querySelectorAll('[class*="st-key-chart-"], .sc-chart')]
                    .every(chart => chart.querySelector('svg'));
            if (!idle || !window.busyAt) window.busyAt = performance.now();
            return idle && performance.now() - window.busyAt >= quiet;
        }""",
        arg=quiet,
        polling=25,
    )
    assert not page.get_by_test_id("stException").count(), "the page crashed: see server.log"


def timed(page, action):
    """Seconds from the click that an action makes to the last change that it causes."""
    page.evaluate(
        """() => {
            window.watcher?.disconnect();
            window.watcher = new MutationObserver(() => (window.changedAt = performance.now()));
            watcher.observe(document.body, {subtree: true, childList: true, characterData: true});
            const note = () => (window.clickedAt = performance.now());
            document.addEventListener('pointerup', note, {once: true, capture: true});
        }"""
    )
    action()
    settle(page, 700)
    return page.evaluate("(changedAt - clickedAt) / 1000")


def visit(page, address):
    page.goto(address)
    settle(page)


def go(page, name):
    """Open a page from the menu."""
    page.locator(".sc-menu").get_by_role("link", name=name).click()
    expect(page.locator(".sc-head h1")).to_have_text(name)
    settle(page)


def press(page, label):
    buttons = page.get_by_role("button", name=label)
    buttons.and_(page.locator(":not(.modebar-btn)")).first.click()  # Charts have "Reset axes".
    settle(page)


def choose(page, label, option):
    """Pick an option of a select box."""
    box = page.get_by_test_id("stSelectbox").filter(has_text=label).first.locator("input")
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def timeline(page):
    """The player's slider, whose value is the document."""
    return page.get_by_role("slider", name="Timeline")


def position(page):
    page.evaluate("new Promise(requestAnimationFrame)")  # The slider is drawn with each frame.
    return int(timeline(page).input_value())


def seek(page, document):
    """Type a document's number in the player's box."""
    box = page.get_by_role("textbox", name="Document", exact=True)
    box.fill(str(document))
    box.press("Enter")
    settle(page)


def download(page, button):
    """Click a locator, and return the path of the file that it saves."""
    with page.expect_download() as saving:
        button.click()
    return saving.value.path()
