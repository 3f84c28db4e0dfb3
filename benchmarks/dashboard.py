"""The first minute, and how fast pages show in a browser.

python -m benchmarks.dashboard

The server starts with an empty cache and no compiled kernels. A time runs from the click to the
moment when the page has been drawn, its charts included.
"""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.browser import driver

PAGES = (
    "Categories",
    "Word",
    "Graph",
    "Components",
    "Senses",
    "Grammar",
    "Compare",
    "Data",
    "Runs",
    "Learn",
)
READING = 20  # seconds that a new visitor spends on the Learn page before opening another


def report(name: str, seconds: float, target: float) -> None:
    """Print a figure beside its target."""
    print(f"{name:46}{seconds:6.2f} s   target {target:g} s{'  MISSED' * (seconds > target)}")


def first_minute(page: Page, began: float) -> None:
    """Open the home page, wait for its stage to move, and take a first step on Learn."""
    page.goto("/")
    page.wait_for_function("+document.querySelector('.sc-stage')?.dataset.document > 0")
    report("The stage moves, from starting the server", time.perf_counter() - began, 5)
    clicked = time.perf_counter()
    page.get_by_role("button", name="Start learning").click()
    page.locator(".st-key-stage .sc-stage[data-document='0']").wait_for()
    report("Learn's stage, from the click", time.perf_counter() - clicked, 2)
    for document in (1, 2, 3):
        clicked = time.perf_counter()
        page.keyboard.press("ArrowRight")
        page.wait_for_function(
            f"document.querySelector('.sc-stage').dataset.document == {document}"
        )
        report(f"Step {document}, while the learners compile", time.perf_counter() - clicked, 0.2)
        time.sleep(0.5)
    driver.settle(page)


def pages(page: Page, when: str, target: float) -> None:
    """Open each page from the menu."""
    for name in PAGES:
        seconds = driver.timed(page, page.locator(f".sc-menu a[href={name}]").click)
        report(f"{name}, {when}", seconds, target)


def long_visit(browser: Browser, server: driver.Address) -> None:
    """The server's memory, as five tabs go through one run after another. Linux only."""
    context = driver.new_visitor(browser, server).context
    tabs = [context.new_page() for _ in range(5)]
    for seed in range(1, 41):
        driver.visit(tabs[seed % 5], f'/Learn?spec={{"order":"shuffled","seed":{seed}}}&at=5000')
        if seed % 10 == 0:
            status = Path(f"/proc/{server.pid}/status").read_text()
            megabytes = int(status.partition("VmRSS:")[2].split()[0]) / 1000
            print(f"Memory after {seed} more runs in five tabs: {megabytes:,.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, driver.chromium() as browser:
        cold = {"NUMBA_CACHE_DIR": f"{folder}/kernels", "SEMCAT_WARM_UP": "1"}
        began = time.perf_counter()
        with driver.serve(Path(folder), **cold) as server:
            page = driver.new_visitor(browser, server)
            first_minute(page, began)
            time.sleep(READING)
            pages(page, "first visit", 2)
            end = page.get_by_role("button", name="To the end")
            print(f"Learning the whole sample: {driver.timed(page, end.click):.1f} s")
            pages(page, "at the last document", 1.5)
            long_visit(browser, server)


if __name__ == "__main__":
    main()
