"""Record the docs' pictures from the real stage: python -m scripts.screenshot"""

import shutil
import tempfile
from pathlib import Path

from semcat_core.storage import DASHBOARD
from tests.browser import driver

DOCS = DASHBOARD / "docs"
SCENE_AT, SECONDS = 20_001, 9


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


if __name__ == "__main__":
    main()
