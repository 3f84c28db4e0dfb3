"""Find the worst-placed word and its cause, judge a category, and take the judgements away."""

import pandas as pd
from playwright.sync_api import expect

from semcat_core.corpus.gold.standard import read_gold
from tests.browser import driver
from tests.browser.data_page import load_data
from tests.browser.downloads import save_table
from tests.senses.planted import ENGLISH, write_english


def show(page, section):
    page.get_by_text(section, exact=True).click()
    driver.settle(page)


def test_from_the_worst_word_to_a_gold_standard(page, tmp_path):
    text, gold, _ = write_english(tmp_path)
    classes = {word: topic for topic in ENGLISH for word in ENGLISH[topic].split()}
    rows = [f"{word},{topic}\n" for word, topic in (classes | {"violin": "food"}).items()]
    gold.write_text("word,category\n" + "".join(rows))
    load_data(page, text, gold)
    driver.visit(page, "/Categories?tab=Review&learner=whispers&at=99999")
    worst = page.locator(".sc-table tbody tr").first
    expect(worst.get_by_role("cell").first).to_have_text("violin")
    cause = worst.get_by_role("link").last
    document = cause.inner_text().rpartition(" ")[2]
    cause.click()
    move = page.locator(".st-key-sc-move")
    expect(move).to_contain_text(f"Why it moved. At document {document}, “violin”")
    expect(move.get_by_text("Why it moved")).to_be_in_viewport()

    driver.go(page, "Categories")
    driver.choose(page, "Sort by", "Least coherent")
    card = page.locator(".sc-cards .sc-card").first
    expect(card.locator(".sc-intruder")).to_have_text("violin")
    expect(page.locator(".sc-card", has_text="% food").first).to_contain_text("): violin")
    page.set_viewport_size({"width": 1366, "height": 420})
    for clicked in (page.locator(".sc-cards .sc-card").last, card):
        title = clicked.locator("b a").inner_text()
        clicked.locator("b a").click()
        opened = page.locator(".st-key-sc-open-category")
        expect(opened.get_by_role("link", name=title)).to_be_in_viewport()
        driver.settle(page, 1100)  # The page stops following the card after a second.
    page.set_viewport_size({"width": 1366, "height": 768})
    opened.get_by_test_id("stMultiSelect").locator("input").fill("violin")
    page.get_by_role("option", name="violin", exact=True).click()
    page.keyboard.press("Escape")
    expect(card.locator("s")).to_have_text("violin")
    page.get_by_role("textbox", name="Your note").fill("all <b>music")
    opened.get_by_test_id("stRadio").get_by_text("4", exact=True).dblclick()
    expect(card).to_contain_text("4 of 5. all <b>music")
    page.get_by_role("textbox", name="Name this category").fill("Music, mostly")
    page.keyboard.press("Enter")
    expect(card).to_contain_text("Music, mostly")

    driver.visit(page, "/Categories?tab=Map&learner=whispers")
    expect(page.locator(".st-key-chart-map")).to_contain_text("Music,")
    for dot, members in enumerate(page.evaluate(_HOVER_TEXTS)):
        page.locator(".st-key-chart-map .point").nth(dot).click(force=True)
        expect(page.get_by_text(f"Members of {members.split()[0]}", exact=True)).to_be_visible()
        driver.settle(page)
        if "Music" in members:
            expect(page.locator(".st-key-chart-members")).to_contain_text("violin")
            break

    show(page, "Review")
    table = pd.read_csv(save_table(page, "judgements"))
    assert table[table["wrong"]][["word", "rating", "note"]].to_numpy().tolist() == [
        ["violin", 4, "all <b>music"]
    ]
    saved = driver.download(page, page.get_by_role("button", name="Download as a gold standard"))
    gold.write_bytes(saved.read_bytes())
    music = set(table["word"]) - {"violin"}
    assert music and music < set(ENGLISH["music"].split())
    assert read_gold(gold).categories == dict.fromkeys(music, ("music-mostly",))


_HOVER_TEXTS = "document.querySelector('.st-key-chart-map .js-plotly-plot').data[0].hovertext"
