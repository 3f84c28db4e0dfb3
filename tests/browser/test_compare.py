import json
import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from semcat_core import RunSpec
from semcat_core.experiments.design import Design
from semcat_core.experiments.results import STORED, Results
from semcat_core.figures.compare import summary
from tests.browser.compare_page import await_results, figure, follow, open_section, table
from tests.browser.driver import choose, press, settle, visit
from tests.experiments.test_formats import OLD


def test_it_opens_on_the_stored_result(page):
    visit(page, "/Compare")
    runs = Results.load(STORED).scores.query("model == 'gibbs' and part == 'test'")
    row = table(page, "scores-test").query("condition == 'gibbs' and score == 'pc_f1'").iloc[0]
    assert row["mean"] == pytest.approx(runs["pc_f1"].mean(), abs=1e-12)
    expect(page.get_by_role("cell", name=f"{row['mean']:.3f} ± ").first).to_be_visible()
    curves = Results.load(STORED).curves["condition"].nunique()
    open_section(page, "Curves")
    choose(page, "Around the mean", "Single runs")
    assert page.locator(".st-key-chart-curve-ami-development .trace.scatter").count() == curves * (
        len(runs) + 1
    )
    open_section(page, "Differences")
    assert table(page, "claims-test")["claim"].nunique() == 5
    open_section(page, "Stability")
    page.locator(".sc-table a").first.click()
    expect(page.get_by_role("heading", name="Word", exact=True)).to_be_visible()


def test_the_papers_experiment_outlives_the_page_and_can_be_cancelled(page):
    visit(page, "/Compare")
    press(page, "Run the paper's experiment")
    page.get_by_text("It runs in the background").wait_for()
    visit(page, "/Compare")
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    press(page, "Delete this experiment")
    press(page, "Yes, delete it")
    expect(page.get_by_text("Every score")).to_be_visible()


def test_a_double_click_deletes_one_experiment_and_a_saved_legend_is_whole(page, tmp_path):
    one = Results.load(STORED)
    design = Design.of(
        RunSpec(learners=["whispers"]), vary={"neighbours": range(1, 41)}, seeds=1, split=True
    )
    outcome = next(outcome for _, outcome in one.finished if outcome.curves)
    fields = one.model_dump(exclude={"design", "outcomes"})
    many = Results(**fields, design=design, outcomes=[outcome] * 40)
    many.save(tmp_path / "many.json.xz")
    for path in (OLD / "experiment.json.xz", tmp_path / "many.json.xz"):
        visit(page, "/Compare?tab=Design+your+own")
        page.get_by_text("Open an experiment that was run elsewhere").click()
        page.locator("input[type=file]").last.set_input_files(path)
        page.get_by_text("Every score").wait_for()

    titles = [look.title for look in summary.looks(many).values()]
    visit(page, "/Compare?" + urlencode({"tab": "Curves", "lines": json.dumps(titles)}))
    picture = ElementTree.parse(figure(page, "curve-ami-development", "SVG")).getroot()
    legend = picture.find(".//{*}g[@class='legend']")
    entries = legend.findall(".//{*}g[@class='traces']")
    lowest = max(float(re.findall(r"[\d.]+", entry.get("transform"))[1]) for entry in entries)
    assert len(entries) == 40
    assert lowest < float(legend.find("{*}rect[@class='bg']").get("height"))
    assert lowest + 200 < float(picture.get("height"))

    press(page, "Delete this experiment")
    page.get_by_role("button", name="Yes, delete it").dblclick(delay=60)
    expect(page.get_by_text("These results are on words.tsv")).to_be_visible()
    visit(page, "/Compare")
    expect(page.get_by_text("These results are on words.tsv")).to_be_visible()


def test_a_design_of_ones_own_is_tuned_on_one_part_and_reported_on_the_other(page):
    data = '{"windows":{"max_per_target":1}}'
    visit(page, f'/Compare?spec={{"learners":[{{"model":"gibbs","sweeps":2}}],"data":{data}}}')
    open_section(page, "Design your own")
    for values in ("0,05", "0.01, 0.1"):
        box = page.get_by_test_id("stTextInput").filter(has_text="γ").locator("input")
        box.fill(values)
        box.press("Enter")
        settle(page)
        expect(page.get_by_role("alert")).to_have_count(values.count("0,"))
    follow(page, "Data")
    follow(page, "Compare")
    open_section(page, "Design your own")
    expect(page.get_by_text("20 runs of")).to_be_visible()
    press(page, "Run this experiment")
    await_results(page, "Chosen on the development part")
    assert table(page, "tuned-pc_f1")["tried"].tolist() == [2]
