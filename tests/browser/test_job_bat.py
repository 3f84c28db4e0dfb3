"""Decide whether bat is one concept or two, name its senses, and export a LaTeX table."""

from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.data_page import load_data
from tests.senses.planted import write_english


def click(page, text):
    page.get_by_text(text, exact=True).first.click()
    driver.settle(page)


def type_in(page, box, text):
    box.fill(text)
    box.press("Enter")
    driver.settle(page)


def latex(page, table):
    button = page.locator(f".st-key-sc-downloads-{table}").get_by_role("button", name="LaTeX")
    return driver.download(page, button).read_text("utf-8")


def test_bat_is_two_concepts_whose_names_reach_latex(page, tmp_path):
    text, gold, _ = write_english(tmp_path)
    load_data(page, text, gold)
    driver.visit(page, "/Word?word=bat")
    click(page, "Profile and senses")
    expect(page.get_by_role("row", name="BayesCat").first).to_contain_text("not met the word yet")
    driver.press(page, "To the end")
    for model, verdict in [
        ("BayesCat", "2"),
        ("Chinese Whispers", "1, by design"),
        ("Sense induction", "2 suggested"),
    ]:
        row = page.get_by_role("row", name=model).first
        expect(row.get_by_role("cell").nth(1)).to_have_text(verdict)

    click(page, "Name them, or move the cut, on the Senses page.")
    expect(page.locator(".sc-card").first).to_contain_text("nocturnal")
    type_in(page, page.get_by_role("textbox", name="Name of sense 1"), "flying mammal")
    type_in(page, page.get_by_role("textbox", name="Name of sense 2"), "cricket & <b>")
    table = latex(page, "senses")
    assert "1. flying mammal &" in table and r"2. cricket \& \textless{}b\textgreater{} &" in table

    forks = page.locator(".sc-chart").first.locator(".trace").last.locator(".point")
    forks.first.click(force=True)
    expect(page.locator(".sc-card > b").nth(2)).to_contain_text(": ")  # a named sense's sub-sense

    driver.visit(page, "/Word?word=bat&tab=Profile+and+senses")  # a reload
    assert "1. flying mammal (" in latex(page, "concepts")
    filing = page.get_by_role("table").filter(has_text="Mostly in")
    expect(filing.get_by_role("row", name="flying mammal")).to_contain_text(["owl"])
    expect(filing.get_by_role("row", name="cricket")).to_contain_text(["racket"])


def test_true_senses_come_from_labels_or_from_a_file(page, tmp_path):
    text, gold, uses = write_english(tmp_path)
    load_data(page, text, gold)
    driver.visit(page, "/Senses?tab=Evaluation")
    rows = page.get_by_test_id("stHorizontalBlock").filter(has=page.locator("mark"))
    for word, sense in (("cave", "Animal"), ("ball", "club")):
        type_in(page, rows.filter(has_text=word).first.get_by_role("combobox"), sense)
    driver.visit(page, "/Senses?tab=Evaluation")
    expect(page.get_by_text("Induction succeeded")).to_be_visible()
    expect(page.get_by_role("row", name="1 0 animal")).to_be_visible()

    driver.choose(page, "Uses from", "a file")
    page.locator("input[type=file]").set_input_files(uses)
    expect(page.get_by_role("columnheader", name="“sport”")).to_be_visible()
    expect(page.locator(".sc-stats b").first).to_have_text("1.00")
    page.reload()
    expect(page.locator(".sc-stats b").first).to_have_text("1.00")
