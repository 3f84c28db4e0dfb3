"""Reading what the stage and the graph draw."""

import uuid

import numpy as np

from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store
from tests.browser import driver

STAGE = "document.querySelector('.sc-stage')?.stage"
GRAPH = "document.querySelector('.sc-graph').graph"

# The island in which each word's dot lies, found from their places alone.
_ISLANDS = """map => map.swarm.dots.map(dot => !dot.grown ? -1 : [...map.swarm.lands.values()].find(
    land => land.members.length && Math.hypot(land.x - dot.x, land.y - dot.y) < land.radius
)?.identity)"""

_PIXEL = """([map, canvas], word) => {
    const {x, y} = canvas.getBoundingClientRect(), dot = map.swarm.dots[map.words.indexOf(word)];
    return [x + map.lens.x(dot.x), y + map.lens.y(dot.y)];
}"""


def open_own_run(page, server, spec, name, at):
    """Give the tab's visitor a run, and open it on a page."""
    visitor = uuid.uuid4().hex
    run = run_records.start(Store(visitor), spec, at)
    page.context.add_cookies([{"name": "semcat_visitor", "value": visitor, "url": server}])
    driver.visit(page, f"/{name}?run={run}&at={at}")


def rest(page, selector=".sc-stage"):
    """Wait until the picture has stopped moving."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.locator(f"{selector}[aria-busy=false]:not(.sc-moving)").wait_for()


def assert_stage_shows(page, run):
    """Each map has the categories that its learner has at the timeline's document."""
    rest(page)
    maps = page.evaluate(f"{STAGE}.views.map(view => [view.panel, ({_ISLANDS})(view.map)])")
    assert len(maps) == min(len(run.labels), 3)
    for panel, drawn in maps:
        snapshot = run.snapshot(run.labels[panel], driver.position(page))
        np.testing.assert_array_equal(drawn, snapshot.word_identities)


def graph_islands(page):
    rest(page, ".sc-graph")
    return page.evaluate(f"({_ISLANDS})({GRAPH}.parts.map)")


def stage_pixel(page, word):
    """Where a word is in the first map."""
    rest(page)
    view = f"{STAGE}.views[0]"
    return page.evaluate(f"word => ({_PIXEL})([{view}.map, {view}.view.canvas], word)", word)


def graph_pixel(page, word):
    rest(page, ".sc-graph")
    parts = f"{GRAPH}.parts"
    return page.evaluate(f"word => ({_PIXEL})([{parts}.map, {parts}.view.canvas], word)", word)


def save(page, label):
    """Download from the stage's or the graph's own menu, and return the file's path."""
    menu = page.locator("details.sc-drop", has_text="Download").first
    if menu.get_attribute("open") is None:
        menu.locator("summary").click()
    return driver.download(page, menu.get_by_role("button", name=label))
