"""A visitor's own categories on the Compare page."""

import pytest
from playwright.sync_api import expect

from semcat_core.storage import SAMPLES
from tests.browser.compare_page import await_results, open_section, table
from tests.browser.driver import press, visit


def test_an_uploaded_table_is_scored_beside_the_learners(page, tmp_path):
    data = '{"windows":{"max_per_target":1}}'
    visit(page, f'/Compare?spec={{"learners":["greedy"],"data":{data}}}')
    open_section(page, "Design your own")
    (tmp_path / "other.csv").write_text("word,category\nwug,1\nblicket,2\n")
    page.get_by_text("Add categories of your own").click()
    page.locator("input[type=file]").first.set_input_files(tmp_path / "other.csv")
    expect(page.get_by_role("alert")).to_contain_text("none of its words is a target")
    page.locator("input[type=file]").first.set_input_files(SAMPLES / "gold.csv")
    expect(page.get_by_text("gold has all")).to_be_visible()
    press(page, "Run this experiment")
    await_results(page, "Every score")
    scores = table(page, "scores-test").query("score == 'ami'").set_index("condition")["mean"]
    assert scores["gold"] == pytest.approx(1)
    assert scores["greedy"] < 0.5
    open_section(page, "Design your own")
    press(page, "Remove your categories")
    expect(page.get_by_text("10 runs of")).to_be_visible()
