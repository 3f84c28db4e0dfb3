"""How smoothly the stage plays in Chromium: python -m benchmarks.stage [--large]

It plays the sample with the default learners on the Learn page. With --large it plays a generated
run of 5,000 targets and 500,000 documents instead, which takes some minutes to learn.
"""

import argparse
import os
import statistics
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, Page

from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.spec import RunSpec
from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store
from tests.browser import driver

TARGETS, CLASSES, DOCUMENTS = 5000, 100, 500_000
STAGE = "document.querySelector('.sc-stage')"

_FRAME_RATE = """async drags => {
    const slider = document.querySelector('.sc-timeline input'), began = performance.now();
    let frames = 0;
    for (; performance.now() - began < 5000; frames++) {
        if (drags) {
            slider.value = slider.max * (0.1 + (performance.now() - began) / 6000);
            slider.dispatchEvent(new Event('input'));
        }
        await new Promise(requestAnimationFrame);
    }
    return frames / 5;
}"""

# A task that is queued in the frame that drew the document runs once that frame is painted.
_WATCH_KEY = f"""() => {{
    const stage = {STAGE}, before = stage.dataset.document;
    window.painted = new Promise(done => addEventListener('keydown', ({{timeStamp}}) => {{
        new MutationObserver((_, observer) => {{
            if (stage.dataset.document === before) return;
            observer.disconnect();
            setTimeout(() => done(performance.now() - timeStamp));
        }}).observe(stage, {{attributes: true}});
    }}, {{once: true, capture: true}}));
}}"""


def frame_rates(page: Page, empty: float) -> None:
    """Play from the start, where most words move, and from the middle. Then drag the timeline."""
    length, rates = int(driver.timeline(page).get_attribute("max") or 0), {}
    for name, start in (("Playing from the start", 0), ("Playing from the middle", length // 2)):
        driver.seek(page, start)
        page.get_by_role("button", name="Play").click()
        rates[name] = page.evaluate(_FRAME_RATE, False)
        driver.press(page, "Pause")
    rates["Dragging"] = page.evaluate(_FRAME_RATE, True)
    for name, rate in rates.items():
        print(f"{name:26}{rate:5.1f} frames a second, {rate / empty:.2f} of an empty page's")


def keys(page: Page) -> None:
    """Time single presses of →, and count how many of 20 quick ones are taken."""
    driver.seek(page, 20_000)
    waits = []
    for _ in range(15):
        page.evaluate(_WATCH_KEY)
        page.keyboard.press("ArrowRight")
        waits.append(page.evaluate("window.painted") / 1000)
        driver.settle(page)
    print(f"A key to its paint: median {statistics.median(waits):.3f} s, worst {max(waits):.3f} s")
    before = driver.position(page)
    for _ in range(20):
        page.keyboard.press("ArrowRight")
        time.sleep(0.05)
    driver.settle(page)
    print(f"20 presses, 50 ms apart: {driver.position(page) - before} steps")


def large_run(folder: Path) -> RunSpec:
    """Each class has 40 context words of its own, and half of every document is noise."""
    random = np.random.default_rng(0)
    targets = random.integers(TARGETS, size=DOCUMENTS)
    own = 40 * (targets % CLASSES)[:, None] + random.integers(40, size=(DOCUMENTS, 4))
    contexts = np.hstack([own, random.integers(40 * CLASSES, size=(DOCUMENTS, 4))])
    with (folder / "stimuli.tsv").open("w") as file:
        for target, context in zip(targets.tolist(), contexts.tolist(), strict=True):
            print(f"word{target}", " ".join(f"c{word}" for word in context), sep="\t", file=file)
    rows = (f"word{target},class{target % CLASSES}\n" for target in range(TARGETS))
    (folder / "gold.csv").write_text("word,category\n" + "".join(rows))
    data = DataSpec(stimuli=folder / "stimuli.tsv", gold=folder / "gold.csv")
    return RunSpec.parse({"data": data, "learners": ["particle-filter", "word-mixture"]})


def tab_megabytes() -> float:
    """The resident memory of the largest of our browser's page processes."""
    children = psutil.Process().children(recursive=True)
    pages = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return float(max(child.memory_info().rss for child in pages)) / 1e6


def open_run(browser: Browser, server: driver.Address, spec: RunSpec | None) -> Page:
    """The Learn page of a run, or of a new visitor's, with every frame in the browser."""
    page, visitor = driver.new_visitor(browser, server), uuid.uuid4().hex
    page.context.add_cookies([{"name": "semcat_visitor", "value": visitor, "url": server}])
    page.goto(f"/Learn?run={run_records.start(Store(visitor), spec, 0)}" if spec else "/Learn")
    driver.timeline(page).press("End")
    page.wait_for_function(f"{STAGE}?.stage.store.film?.isComplete", timeout=0, polling=500)
    driver.settle(page)
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    is_large = parser.parse_args().large
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEMCAT_HOME"] = folder
        with driver.serve(Path(folder)) as server, driver.chromium() as browser:
            empty = browser.new_page().evaluate(_FRAME_RATE, False)
            print(f"{'An empty page':26}{empty:5.1f} frames a second")
            page = open_run(browser, server, large_run(Path(folder)) if is_large else None)
            frame_rates(page, empty)
            keys(page)
            print(f"The tab's memory: {tab_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
