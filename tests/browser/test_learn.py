"""The stage in the dashboard: on Learn, where Python feeds it, and on Home."""

import re

import pandas as pd
from playwright.sync_api import expect

from semcat_core import Run, RunSpec
from tests.browser import driver
from tests.browser.driver import position, settle, timeline, visit
from tests.browser.stage_page import STAGE, assert_stage_shows, open_own_run
from tests.streams import planted_files

LEARNERS = [{"model": "particle-filter", "particles": 20, "categories": 8}, "whispers"]


def test_the_stage_the_address_and_the_other_pages_keep_in_step(page, server, tmp_path):
    spec, asked = RunSpec(data=planted_files(tmp_path, 900), learners=LEARNERS), []
    run = Run(spec)
    page.on("request", lambda request: asked.append(request.url))
    page.emulate_media(reduced_motion="reduce")
    open_own_run(page, server, spec, "Learn", 123)
    assert_stage_shows(page, run)
    curves, player = (page.locator(name).bounding_box() for name in (".sc-curves", ".sc-player"))
    assert curves["y"] + curves["height"] <= player["y"] <= 768 - player["height"]

    for _ in range(20):
        page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("at=143"))
    expect(page.locator(".sc-stage mark")).to_have_text(run.documents.words(142)[0])
    assert_stage_shows(page, run)
    page.get_by_role("button", name="Play").click()
    page.wait_for_function(f"{STAGE}.store.position > 160")
    driver.press(page, "Pause")
    paused = position(page)
    assert f"at={paused}" in page.url
    assert_stage_shows(page, run)

    page.locator("summary", has_text="Mark").click()
    page.get_by_label("Caption").fill("A moment")
    page.keyboard.press("Enter")
    expect(page.locator(".sc-narration")).to_contain_text("A moment")
    settle(page)
    page.reload()
    expect(page.locator(".sc-narration")).to_contain_text("A moment")
    settle(page)

    page.get_by_role("link", name="Why?").first.click()
    expect(page).to_have_url(re.compile(f"document={paused}"))
    settle(page)
    page.get_by_text("Scores", exact=True).first.click()
    chart = page.locator(".st-key-chart-curve")
    chart.get_by_text("Download").click()
    table = pd.read_csv(driver.download(page, chart.get_by_role("button", name="CSV")))
    assert table["ami"].round(9).tolist() == run.timeline(paused)["ami"].round(9).tolist()
    driver.go(page, "Categories")
    assert position(page) == paused
    timeline(page).press("End")
    expect(page).to_have_url(re.compile("at=900"))
    driver.go(page, "Learn")
    assert_stage_shows(page, run)
    assert all(url.startswith((server, "blob:", "data:")) for url in asked)


def test_home_plays_stored_frames_under_the_visitors_names(page):
    visit(page, "/Categories?at=99999999&learner=whispers")
    page.locator(".sc-card b a").first.click()
    page.get_by_role("textbox", name="Name this category").fill("<i>mine</i>")
    page.keyboard.press("Enter")
    expect(page.locator(".sc-card b").first).to_contain_text("<i>mine</i>")
    page.goto("/")
    expect(page.get_by_role("button", name="Pause")).to_be_in_viewport(ratio=1)
    page.wait_for_function(f"{STAGE}.show?.position > 0")
    timeline(page).press("End")
    expect(page.locator(".sc-tables")).to_contain_text("<i>mine</i>")

    timeline(page).fill("7")
    word = page.locator(".sc-stage[data-document='7'] mark a")
    text = word.inner_text()
    word.click()
    expect(page.locator(".sc-head h1")).to_have_text("Word")
    settle(page)
    assert f"word={text}" in page.url and position(page) == 7
