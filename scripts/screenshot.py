"""Record the README's animation from the real Learn page: python -m scripts.screenshot"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from semcat_core.storage import DASHBOARD
from tests.browser import driver

PRESSES = ["Step"] * 3 + ["+10"] + ["+100"] * 2 + ["+1,000"] * 7 + ["To the end"]


def main() -> None:
    frames = []
    with (
        tempfile.TemporaryDirectory() as home,
        driver.serve(Path(home)) as server,
        driver.chromium() as browser,
    ):
        page = driver.new_visitor(browser, server)
        driver.visit(page, "/Learn")
        for label in PRESSES:
            driver.press(page, label)
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    # The last frame comes first too, for viewers that show only one.
    frames[-1].save(
        DASHBOARD / "docs" / "learn.gif",
        save_all=True,
        append_images=frames[:-1],
        loop=0,
        duration=[3000] + [900] * (len(frames) - 1),
    )


if __name__ == "__main__":
    main()
