"""Record the docs' pictures from the real stage: python -m scripts.screenshot"""

import tempfile
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image, ImageSequence

from semcat_core.storage import DASHBOARD
from tests.browser import driver

DOCS = DASHBOARD / "docs"
SCENE_AT, SECONDS, PHASES = 20_001, 6, 14
GIF_WIDTH = 840
QUESTION = "A wug has strings, and is played in an orchestra."


def shrink(source: Path, target: Path) -> None:
    """Keep two frames in three, smaller and in one palette, so that the README loads quickly."""
    with Image.open(source) as gif:
        size = GIF_WIDTH, gif.height * GIF_WIDTH // gif.width
        frames = [each.convert("RGB").resize(size) for each in ImageSequence.Iterator(gif)]
    for each in frames:
        each.info.clear()  # The source's transparent colour has no place in the new palette.
    palette = frames[-1].quantize(64, Image.Quantize.FASTOCTREE)
    kept = [each for number, each in enumerate(frames) if number % 3 < 2]
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in kept)
    durations = [100] * len(rest) + [2000]
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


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
        shrink(gif, DOCS / "learn.gif")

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
