"""The lessons, in the dashboard and as files, and a table of features on the stage."""

import pytest
from playwright.sync_api import expect

from semcat_core import DataSpec, Run, RunSpec
from semcat_core.cli.main import main
from semcat_core.lessons import order, six_types, stored
from semcat_core.storage import SAMPLES
from tests.browser import data_page, driver
from tests.browser.stage_page import assert_stage_shows


def predict(page, option):
    expect(page.get_by_role("heading", name="Why", exact=True)).to_be_hidden()
    page.get_by_role("group", name="Your prediction").get_by_role("button").nth(option).click()
    expect(page.get_by_role("heading", name="Why", exact=True)).to_be_visible()


def test_each_file_works_with_no_network(browser, tmp_path):
    with pytest.raises(SystemExit):
        main(["lessons", "--out", str(tmp_path)])
    with browser.new_context(offline=True) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        for name, lesson in stored.lessons().items():
            page.goto((tmp_path / stored.file_name(name)).as_uri())
            predict(page, lesson["answer"])
            expect(page.locator(".sl-verdict")).to_have_text(f"Right. {lesson['result']}")
            for button in page.locator(".sl-picture button:not(.sl-card)").all():
                button.dispatch_event("click")
            if name == "six-types":
                least = min(map(six_types.misfit, lesson["data"]["curves"]))
                expect(page.get_by_text(f"Sum of squared differences: {least:.2f}")).to_be_visible()
            assert "NaN" not in page.locator("main").inner_html()
    assert not problems


def test_an_order_of_ones_own_is_read_by_the_real_learners(page):
    driver.visit(page, "/Lessons?lesson=order")
    predict(page, 2)
    cards = page.locator(".sl-card[draggable=true]")
    cards.nth(5).drag_to(cards.nth(0))
    expect(page.get_by_text("Of 100 runs")).to_be_visible()
    outcome = order.outcome([5, 0, 1, 2, 3, 4, *range(6, 16)])
    assert cards.locator("small").all_inner_texts() == [chr(65 + n) for n in outcome["clusters"]]
    expect(page.get_by_role("row").filter(has_text="1 particle")).to_contain_text(
        f"{outcome['shares'][1] + 1e-9:.0%}"
    )
    page.get_by_role("link", name="on real text").click()
    expect(page.locator(".sc-head h1")).to_have_text("Compare")


def test_a_table_of_features_reaches_the_stage_and_its_particles_open(page):
    file = SAMPLES / "classic/anderson_matessa_front.csv"
    page.emulate_media(reduced_motion="reduce")
    data_page.load_data(page, file)
    expect(page.get_by_text("16 trials with 4 features")).to_be_visible()
    driver.go(page, "Learn")
    driver.press(page, "To the end")
    assert_stage_shows(
        page, Run(RunSpec(data=DataSpec(features=file), learners=["rational", "rational-map"]))
    )
    page.get_by_role("radio", name="Particles").click()
    expect(page.get_by_text("It files 0 documents of 16 otherwise")).to_be_attached()
    driver.settle(page)
    page.locator(".st-key-chart-genealogy .point").nth(7).click(force=True)
    page.wait_for_url("**particle=*")
