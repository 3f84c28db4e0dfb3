"""The Graph page in a browser: on the sample, and with 5,000 targets.

python -m benchmarks.graph DATA_DIR

DATA_DIR holds wikipedia/. The targets are its 5,000 commonest content words.
"""

import argparse
import os
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.windows import WindowOptions
from semcat_core.engine.spec import RunSpec
from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store
from tests.browser import driver

TARGETS, MENTIONS = 5000, 10


def write_stimuli(corpus: Path, path: Path) -> None:
    """Documents for the commonest words, as a stimuli file."""
    ordinary = load_dataset(DataSpec(corpus=corpus)).documents
    commonest = np.argsort(-np.bincount(ordinary.contexts), kind="stable")[:TARGETS]
    path.write_text("\n".join(ordinary.context_words[word] for word in commonest))
    windows = WindowOptions(max_per_target=MENTIONS)
    documents = load_dataset(DataSpec(corpus=corpus, targets=path, windows=windows)).documents
    stimuli = map(documents.words, range(len(documents)))
    path.write_text("".join(f"{target}\t{' '.join(context)}\n" for target, context in stimuli))


def timed(page: Page, name: str, action: Callable[[], object]) -> None:
    """Print how long the page takes to be drawn after an action."""

    def act() -> None:
        action()
        page.locator(".sc-graph[aria-busy=false]").wait_for()

    print(f"  {name:34}{driver.timed(page, act):6.2f} s")


def tour(page: Page, query: str) -> None:
    """Learn to the end on another page, then open the graph and use it."""
    driver.visit(page, f"/Learn?{query}&at=9999999")
    timed(page, "open from the menu", page.locator(".sc-menu a[href=Graph]").click)
    print(" ", page.locator(".sc-graph > header > b").inner_text())
    timed(page, "step back", page.get_by_role("button", name="Back").click)
    timed(page, "step forward", page.get_by_role("button", name="Step").click)
    page.get_by_placeholder("Find a word").fill("guitar")
    timed(page, "choose a word", page.get_by_role("option", name="guitar", exact=True).click)
    timed(page, "replay", page.get_by_text("Replay and rewire").first.click)
    timed(page, "neighbourhood to depth 2", page.get_by_text("Depth 2").click)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    corpus = parser.parse_args().data / "wikipedia"
    with tempfile.TemporaryDirectory() as folder:
        home, visitor = Path(folder), uuid.uuid4().hex
        write_stimuli(corpus, home / "stimuli.tsv")
        os.environ["SEMCAT_HOME"] = folder
        data = DataSpec(stimuli=home / "stimuli.tsv")
        spec = RunSpec.parse({"data": data, "order": "shuffled", "learners": ["whispers"]})
        with driver.serve(home) as server, driver.chromium() as browser:
            print("The sample (target: drawn within 1.5 s)")
            tour(driver.new_visitor(browser, server), "")
            print(f"{TARGETS:,} targets (target: usable, and saying what it leaves out)")
            page = driver.new_visitor(browser, server)
            page.context.add_cookies([{"name": "semcat_visitor", "value": visitor, "url": server}])
            tour(page, f"run={run_records.start(Store(visitor), spec, 0, {})}")


if __name__ == "__main__":
    main()
