"""Record the docs' pictures from the real stage: python -m scripts.screenshot"""

import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from semcat_core.storage import DASHBOARD
from tests.browser import driver

DOCS = DASHBOARD / "docs"
SCENE_AT, SECONDS, PHASES = 20_001, 9, 14
QUESTION = "A wug has strings, and is played in an orchestra."


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        driver.serve(Path(home)) as server,
        driver.chromium() as browser,
    ):
        page = driver.new_visitor(browser, server)
        driver.visit(page, f"/Learn?at={SCENE_AT}&scene=1")
        page.locator(".sc-stage:not(.sc-moving)").wait_for()
        page.screenshot(path=DOCS / "stage.png")
        page.locator(".sc-tools").get_by_text("Download").click()
        page.get_by_label("Seconds").fill(str(SECONDS))
        gif = driver.download(page, page.get_by_role("button", name="GIF"))
        shutil.copyfile(gif, DOCS / "learn.gif")

        driver.visit(page, "/Ask?" + urlencode({"at": 40_000, "sentence": QUESTION}))
        page.locator(".sc-stage:not(.sc-moving)").wait_for()
        page.screenshot(path=DOCS / "ask.png")

        driver.visit(page, "/Lessons?lesson=particles")
        page.get_by_role("button", name="It may die").click()
        for _ in range(PHASES):
            page.get_by_role("button", name="Next phase").click()
        page.locator(".sl-phases").screenshot(path=DOCS / "lesson.png")


if __name__ == "__main__":
    main()
