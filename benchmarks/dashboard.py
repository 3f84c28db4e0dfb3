"""The first minute, and how fast pages and steps show in a browser.

python -m benchmarks.dashboard

The server starts with an empty cache and no compiled kernels. A time runs from the click to the
moment when the page has been drawn, its charts included.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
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
    """Open the home page and take the first step as fast as can be."""
    page.goto("/")
    page.locator(".sc-card").first.wait_for()
    report("Home page, from starting the server", time.perf_counter() - began, 5)
    page.get_by_role("button", name="Start learning").click()
    page.get_by_role("button", name="Step").click()
    page.locator(".sc-document mark").wait_for()
    report("First step, from starting the server", time.perf_counter() - began, 15)
    driver.settle(page)


def pages(page: Page, when: str, target: float) -> None:
    """Open each page from the menu."""
    for name in PAGES:
        seconds = driver.timed(page, page.locator(f".sc-menu a[href={name}]").click)
        report(f"{name}, {when}", seconds, target)


def moves(page: Page) -> None:
    """Step, seek and play on the Learn page, once everything has been reached."""
    track = page.locator(".st-key-player-timeline [data-testid=stSlider]").bounding_box()
    assert track

    def seek(share: float) -> Callable[[], None]:
        x, y = track["x"] + share * track["width"], track["y"] + track["height"] / 2
        return lambda: page.mouse.click(x, y)

    seeks = [driver.timed(page, seek(share)) for share in (0.1, 0.9, 0.3, 0.7, 0.2, 0.8, 0.5)]
    report("Seek, slowest of 7", max(seeks), 1)
    for label in ("Step", "Back"):
        times = [driver.timed(page, page.get_by_role("button", name=label).click) for _ in range(9)]
        report(f"{label}, median of 9", statistics.median(times), 0.5)
    page.get_by_role("button", name="Play").click()
    frames = page.evaluate(_COUNT_FRAMES)
    driver.press(page, "Pause")
    print(f"Playback: {frames / 5:.1f} frames a second")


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


_COUNT_FRAMES = """async () => {
    const seen = new Set(), end = performance.now() + 5000;
    while (performance.now() < end) {
        seen.add(document.querySelector('.sc-position b').textContent);
        await new Promise(requestAnimationFrame);
    }
    return seen.size - 1;
}"""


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
            moves(page)
            long_visit(browser, server)


if __name__ == "__main__":
    main()
