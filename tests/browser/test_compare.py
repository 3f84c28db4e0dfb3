from playwright.sync_api import expect

from semcat_core.experiments.results import STORED, Results
from tests.browser.compare_page import await_results, follow, open_section, table
from tests.browser.driver import choose, press, settle, visit


def test_it_opens_on_the_stored_result(page):
    visit(page, "/Compare")
    runs = Results.load(STORED).scores.query("model == 'gibbs' and part == 'test'")
    cell = table(page, "scores-test").loc["PC-F1", "BayesCat Gibbs"]
    assert cell.startswith(f"{runs['pc_f1'].mean():.3f} ± ")
    open_section(page, "Curves")
    choose(page, "Around the mean", "Single runs")
    assert page.locator(".st-key-chart-curve-ami-development .trace.scatter").count() == 2 * (
        len(runs) + 1
    )
    open_section(page, "Differences")
    assert table(page, "claims-test").index.nunique() == 5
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
    expect(page.get_by_text("the paper's Table 1")).to_be_visible()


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
    assert table(page, "tuned-pc_f1")["Settings tried"].tolist() == [2]
