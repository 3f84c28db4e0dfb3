"""Nothing is lost, and visitors keep apart."""

import json
import shutil
from urllib.parse import urlencode

from playwright.sync_api import expect

from semcat_core.storage import SAMPLES
from tests.browser import data_page, driver

SPEC = json.dumps({"learners": ["whispers"], "order": "shuffled", "seed": 6})
NAME = "![](x) <b>$x$ 50%_&"


def address(page, **parameters):
    return f"/{page}?{urlencode({'spec': SPEC} | parameters)}"


def name_a_category(page):
    page.locator(".sc-card b a").first.click()
    page.get_by_role("textbox", name="Name this category").fill(NAME)
    page.keyboard.press("Enter")
    expect(page.locator(".sc-cards")).to_contain_text(NAME)
    driver.settle(page)


def cards(page):
    return page.locator(".sc-cards").inner_text()


def save(page, title):
    page.get_by_role("textbox", name="Title").fill(title)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".sc-success")).to_contain_text(title)
    driver.settle(page)


def open_file(page, path):
    page.locator("input[type=file]").set_input_files(path)


def test_a_reload_a_second_tab_and_a_restart_lose_nothing(page, browser, semcat_home):
    # This server is killed, and the usual one, which has the same folder, stands for its restart.
    with driver.serve(semcat_home) as server:
        driver.visit(page, server + address("Categories", at=900))
        driver.seek(page, 1000)
        unnamed, link = cards(page), page.url
        name_a_category(page)
        named = cards(page)
        page.reload()
        driver.settle(page)
        assert (driver.position(page), cards(page)) == (1000, named)

        stranger = driver.new_visitor(browser, server)
        driver.visit(stranger, link)
        assert (driver.position(stranger), cards(stranger)) == (1000, unnamed)
        driver.press(stranger, "Reset")
        stranger.context.close()

        second = page.context.new_page()
        driver.visit(second, server + "/Categories")
        assert (driver.position(second), cards(second)) == (1000, named)
        second.close()
        page.goto("about:blank")
    driver.visit(page, "/Categories")
    assert (driver.position(page), cards(page)) == (1000, named)

    page.get_by_role("button", name="Play").first.click()
    page.wait_for_function("+document.querySelector('[aria-label=Timeline]').value > 9000")
    page.reload()
    driver.settle(page)
    assert driver.position(page) > 1000


def test_upload_learn_reload_download_and_reopen(page, browser, server, tmp_path):
    driver.visit(page, address("Runs"))
    data_page.load_data(page, SAMPLES / "formats/story.txt", SAMPLES / "formats/gold.csv")
    driver.go(page, "Categories")
    driver.press(page, "To the end")
    name_a_category(page)
    found, link = (driver.position(page), cards(page)), page.url
    page.reload()
    driver.settle(page)
    assert (driver.position(page), cards(page)) == found
    driver.go(page, "Runs")
    saved = driver.download(page, page.get_by_role("button", name="Download the run"))
    driver.press(page, "Delete")  # which takes the corpus off the server
    driver.press(page, "Yes, delete")

    friend = driver.new_visitor(browser, server)
    driver.visit(friend, link)
    expect(friend.get_by_role("alert")).to_contain_text("made in another browser")
    driver.go(friend, "Runs")
    open_file(friend, shutil.copy(saved, tmp_path / "story.semcat"))
    expect(friend.get_by_text("Open now: story.txt")).to_be_visible()
    driver.go(friend, "Categories")
    assert (driver.position(friend), cards(friend)) == found
    driver.press(friend, "Back")
    assert driver.position(friend) == found[0] - 1
    friend.context.close()


def test_save_rename_refuse_a_bad_file_and_delete(page, tmp_path):
    driver.visit(page, address("Runs", at=300))
    save(page, NAME)
    row = page.locator('[class*="st-key-run-"]').filter(has_text="document 300")
    expect(row).to_contain_text(NAME)
    driver.press(page, "Rename")
    page.get_by_role("textbox", name="New title").fill("Pilot study")
    driver.press(page, "Keep this title")
    expect(row).to_contain_text("Pilot study")

    whole = driver.download(page, page.get_by_role("button", name="Download the run")).read_bytes()
    (tmp_path / "half.semcat").write_bytes(whole[: len(whole) // 2])
    open_file(page, tmp_path / "half.semcat")
    expect(page.get_by_role("alert")).to_contain_text(
        "half.semcat: it is not a saved run, or is cut"
    )
    expect(page.get_by_text("Open now: Pilot study")).to_be_visible()

    driver.press(page, "Delete")
    driver.press(page, "Yes, delete")
    expect(page.get_by_text("Pilot study")).to_have_count(0)


def test_the_report_opens_offline(page, browser, tmp_path):
    driver.visit(page, address("Runs", at=1000, tab="Report", word="dog"))
    driver.press(page, "Add a note")
    page.get_by_role("textbox", name="A note to the reader").fill(NAME)
    driver.press(page, "Keep the note")
    saved = driver.download(page, page.get_by_role("button", name="Download the report"))
    path = shutil.copy(saved, tmp_path / "report.html")

    with browser.new_context(offline=True) as context:
        reader, requests, errors = context.new_page(), [], []
        reader.on("request", lambda request: requests.append(request.url))
        reader.on("pageerror", lambda error: errors.append(error))
        reader.goto(path.as_uri())
        figures = reader.locator("[data-figure]")
        assert figures.count()
        expect(figures.filter(has=reader.locator(".main-svg"))).to_have_count(figures.count())
        expect(reader.locator(".sc-graph canvas")).to_be_visible()
        for text in (NAME, "The story of “dog”"):
            expect(reader.get_by_text(text)).to_be_visible()
    assert (requests, errors) == ([path.as_uri()], [])
