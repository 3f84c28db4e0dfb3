"""The stage with no server behind it: in a report, and as a notebook's widget."""

import base64
import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from semcat_core import Run, RunSpec
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold
from semcat_core.stage.report import report
from semcat_core.stage.standalone import CHAPTER
from tests.browser import stage_page
from tests.browser.driver import position, timeline
from tests.browser.stage_page import STAGE, assert_stage_shows, rest, save
from tests.streams import GOLD, planted_stimuli

AWKWARD, END = "</script><img/src=x>", 600
LEARNERS = [
    {"model": "particle-filter", "particles": 20, "categories": 8},
    "whispers",
    {"model": "gibbs", "sweeps": 5},
    "greedy",
]


@pytest.fixture(scope="module")
def run():
    renamed = {"a0": AWKWARD}
    stimuli = [(renamed.get(word, word), context) for word, context in planted_stimuli(END)]
    gold = Gold({renamed.get(word, word): kinds for word, kinds in GOLD.categories.items()})
    run = Run(RunSpec(learners=LEARNERS), dataset=Dataset(Documents.from_words(stimuli), gold))
    run.names = {f"{CHAPTER}77": "<i>Look</i> here"}
    return run.seek(400)


@pytest.fixture(scope="module")
def report_file(run, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(report(run.view(), AWKWARD, "b1"), encoding="utf-8")
    return path


@pytest.fixture
def tab(browser):
    """A tab with no network, in which any error fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, offline=True)
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("requestfailed", lambda request: problems.append(request.url))
    yield page
    context.close()
    assert not problems


def test_what_is_drawn_is_the_snapshot_however_it_was_reached(tab, run, report_file):
    tab.goto(report_file.as_uri())
    expect(tab.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    assert position(tab) == 400
    assert_stage_shows(tab, run)
    tab.keyboard.press("Home")
    tab.get_by_label("Speed").select_option("100")
    tab.get_by_role("button", name="Play").click()
    tab.wait_for_function(f"{STAGE}.store.position > 40")
    tab.keyboard.press("ArrowLeft")
    assert_stage_shows(tab, run)

    tab.emulate_media(reduced_motion="reduce")
    for document in np.random.default_rng(0).integers(3, END - 20, 8).tolist():
        timeline(tab).fill(str(document))
        assert_stage_shows(tab, run)
        timeline(tab).press("ArrowLeft")
        assert position(tab) == document - 1
        assert_stage_shows(tab, run)
    for _ in range(20):
        tab.keyboard.press("ArrowRight")
    assert position(tab) == document + 19
    timeline(tab).press("End")
    assert position(tab) == END
    assert_stage_shows(tab, run)  # The batch learner's map is now filled too.
    tab.locator("summary", has_text="Learners").click()
    tab.get_by_label("BayesCat greedy").first.check()
    assert_stage_shows(tab, run)
    assert tab.evaluate(f"{STAGE}.panels") == [1, 2, 3]


def test_views_are_linked_and_text_stays_text(tab, run, report_file):
    tab.emulate_media(reduced_motion="reduce")
    tab.goto(report_file.as_uri())
    narration = tab.locator(".sc-narration")
    tab.mouse.move(*stage_page.stage_pixel(tab, AWKWARD))
    expect(tab.locator(".sc-tip:visible")).to_contain_text(AWKWARD)
    number = run.documents.target_numbers[AWKWARD]
    tab.wait_for_function(f"{STAGE}.views.every(view => view.map.ringed.includes({number}))")
    tab.get_by_label("Find a word").fill(AWKWARD)
    expect(narration).to_contain_text(f"Following {AWKWARD} (a)")
    category = run.view().categories("whispers")[run.snapshot("whispers").labels[number]]
    expect(tab.locator(".sc-panel footer").nth(1)).to_contain_text(category.title)
    expect(tab.locator(".sc-tables").get_by_role("table").nth(1)).to_contain_text(category.title)

    tab.get_by_text("Gold classes").click()
    tab.get_by_role("button", name="b", exact=True).click()
    expect(narration).to_contain_text("The gold class b has 6 words")
    tab.get_by_role("button", name="Clear").click()
    tab.get_by_role("link", name="Document 77").click()
    expect(narration).to_contain_text("<i>Look</i> here")
    tab.get_by_role("button", name="Previous landmark").click()
    assert 0 < position(tab) < 77
    tab.locator(".sc-plot").first.click()
    assert abs(position(tab) - END / 2) < END / 10
    tab.get_by_role("button", name="Present").click()
    expect(tab.locator(".sc-presenting").get_by_role("button", name="Play")).to_be_visible()
    tab.keyboard.press("Escape")
    expect(tab.locator(".sc-presenting")).to_have_count(0)
    expect(tab.locator("[data-figure] .main-svg").first).to_be_visible()
    assert stage_page.graph_islands(tab) == run.snapshot("whispers").word_identities.tolist()
    assert not tab.locator("img").count()


def test_a_moment_and_a_stretch_are_saved(tab, run, report_file):
    tab.goto(report_file.as_uri())
    rest(tab)
    texts = {node.text for node in ElementTree.parse(save(tab, "SVG")).iter()}
    assert {AWKWARD, "Document 400 of 600", "Chinese Whispers", *"abcd"} <= texts
    assert Image.open(save(tab, "PNG")).width == 3200
    words = pd.read_csv(save(tab, "Words (CSV)")).query("model == 'whispers'")
    assert words["identity"].tolist() == run.snapshot("whispers").word_identities.tolist()
    curves = pd.read_csv(save(tab, "Curves (CSV)")).query("model == 'whispers'")
    expected = run.timeline().query("model == 'whispers'")
    np.testing.assert_allclose(curves[["documents", "ami"]], expected[["documents", "ami"]])
    tab.get_by_label("Seconds").fill("1")
    gif = Image.open(io.BytesIO(save(tab, "GIF").read_bytes()))
    first = np.array(gif.convert("RGB"))
    gif.seek(gif.n_frames - 1)
    assert gif.n_frames > 10 and (np.array(gif.convert("RGB")) != first).any(axis=2).mean() > 0.01


def test_the_notebooks_widget_plays_and_shares_its_position(tab, run):
    widget = run.show()
    state = widget.get_state()
    tab.emulate_media(reduced_motion="reduce")
    tab.set_content(f"<style>{state['_css']}</style>")
    tab.evaluate(
        """async ([source, packet, state]) => {
            const bytes = Uint8Array.from(atob(packet), letter => letter.charCodeAt(0));
            window.state = {...state, _packet: new DataView(bytes.buffer)};
            const model = {
                get: name => window.state[name],
                set: (name, value) => (window.state[name] = value),
                save_changes: () => (window.saved = window.state.position),
                on: (_, listener) => (window.changed = listener),
            };
            const address = URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
            await (await import(address)).default.render({model, el: document.body});
        }""",
        [
            str(state["_esm"]),
            base64.b64encode(state["_packet"]).decode(),
            {"position": widget.position, "title": widget.title},
        ],
    )
    assert_stage_shows(tab, run)
    tab.get_by_role("button", name="Step").click()
    tab.wait_for_function("window.saved === 401")
    tab.evaluate("state.position = 50; changed()")
    expect(timeline(tab)).to_have_value("50")
    assert_stage_shows(tab, run)
