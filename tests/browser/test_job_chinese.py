"""Load tagged Chinese text, read its components and split a word into senses."""

from playwright.sync_api import expect

from tests.browser.data_page import load_data
from tests.browser.test_job_bat import click, type_in
from tests.senses.planted import CHINESE, write_chinese


def test_tagged_chinese_has_components_and_senses(page, tmp_path):
    load_data(page, write_chinese(tmp_path / "tagged.txt"), no_gold=True)
    click(page, "Components")
    expect(page.get_by_text("8 components of 41 content words")).to_be_visible()  # not 在 or 了
    expect(page.get_by_role("textbox", name="Word classes")).to_be_visible()
    type_in(page, page.get_by_role("textbox", name="Search"), "老師")
    drawn = page.locator(".sc-chart text").all_text_contents()
    assert set(CHINESE["school"].split()) <= set(drawn)
    type_in(page, page.get_by_role("textbox", name="Your name for it"), "教育")
    expect(page.get_by_role("row").nth(1)).to_contain_text("教育")

    click(page, "Senses")
    type_in(page, page.get_by_role("textbox", name="Word", exact=True), "花")
    expect(page.get_by_text("Suggested: 2 senses")).to_be_visible()
    cards = page.locator(".sc-card p:has-text('Context words')")
    found = [set(card.get_by_role("link").all_inner_texts()) for card in cards.all()]
    for words, topic in zip(found, ("plant", "money"), strict=True):
        assert len(words) == 8 and words < set(CHINESE[topic].split())
