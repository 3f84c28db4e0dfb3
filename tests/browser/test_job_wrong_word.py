"""Find a word in the wrong category, find the document that put it there, and send a report."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from semcat_core.corpus.gold.standard import read_gold
from tests.browser.driver import download, press, settle, visit

SPEC = {"data": {"windows": {"max_per_target": 10}}, "order": "shuffled"}
SMALL = urlencode({"spec": json.dumps(SPEC)})


def arrive(page, heading):
    expect(page.locator(".sc-head h1")).to_have_text(heading)
    settle(page)


def test_from_a_misplaced_word_to_a_report(page, tmp_path):
    visit(page, f"/Categories?{SMALL}")
    press(page, "To the end")
    card = page.locator(".sc-card").first
    nearest = card.locator("p").last.inner_text().partition("% ")[2].partition(" · ")[0]
    gold, members = read_gold().categories, card.locator("p").first.locator("a")
    word = next(each for each in members.all_inner_texts() if nearest not in gold[each])
    expect(card.locator(".sc-intruder").first).to_have_text(word)
    category = card.locator("b").first.inner_text()

    members.get_by_text(word, exact=True).click()
    arrive(page, "Word")
    expect(page.locator("table", has_text="Beside")).to_contain_text(category)
    page.get_by_role("link", name="go there?").click()
    arrive(page, "Learn")
    expect(page.locator(".sc-document mark").first).to_have_text(word)
    expect(page.get_by_text("The document is now in")).to_contain_text(category)
    expect(page.locator("table", has_text="Difference")).to_contain_text("Prior")

    page.get_by_role("link", name="Runs", exact=True).click()
    arrive(page, "Runs")
    page.get_by_text("Report", exact=True).click()
    settle(page)
    saved = download(page, page.get_by_role("button", name="Download the report"))
    report = tmp_path / "report.html"
    report.write_bytes(saved.read_bytes())
    page.context.set_offline(True)
    page.goto(report.as_uri())
    expect(page.get_by_role("heading", name=word).first).to_be_visible()
    expect(page.locator("body")).to_contain_text(category)
    expect(page.locator(".js-plotly-plot svg").first).to_be_visible()
