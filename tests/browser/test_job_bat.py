"""Decide whether bat is one concept or two, name its senses, and export a LaTeX table."""

import re

from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.data_page import load_data
from tests.browser.downloads import save_table
from tests.senses.planted import ENGLISH, write_english


def click(page, text):
    page.get_by_text(text, exact=True).first.click()
    driver.settle(page)


def type_in(page, box, text):
    box.fill(text)
    box.press("Enter")
    driver.settle(page)


def latex(page, table):
    return save_table(page, table, "LaTeX").read_text("utf-8")


def set_count(page, count):
    type_in(page, page.get_by_role("spinbutton", name="Components"), str(count))


def test_a_components_name_and_box_follow_its_words(page, tmp_path):
    load_data(page, *write_english(tmp_path)[:2])
    driver.visit(page, "/Components?component=3")
    expect(page.locator(".sc-head")).to_contain_text("Another method")
    picture = page.locator(".st-key-chart-component")
    expect(picture).to_be_in_viewport(ratio=1)
    box = page.get_by_test_id("stSelectbox").filter(has_text="Component").first.locator("input")
    name = page.get_by_role("textbox", name="Your name for it")

    def drawn():
        return picture.locator(".js-plotly-plot").evaluate("plot => plot.data[0].y")

    before = drawn()
    set_count(page, 10)
    assert box.input_value().endswith(", ".join(drawn()[:3]))
    assert len(set(drawn()[:5]) & set(before[:5])) > 2 and not box.input_value().startswith("IC 3 ")
    type_in(page, name, "mine")
    set_count(page, 9)
    expect(name).to_have_value("mine")
    assert drawn()[0] in ENGLISH["music"]
    driver.visit(page, "/Components?search=mine")  # The count is not in this address.
    expect(page.get_by_text("9 components of")).to_be_visible()
    expect(name).to_have_value("mine")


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
    expect(page.locator(".sc-head")).to_contain_text("Another method")
    expect(page.locator(".st-key-chart-use-map")).to_be_in_viewport(ratio=1)
    type_in(page, page.get_by_role("textbox", name="Name of sense 1"), "flying mammal")
    type_in(page, page.get_by_role("textbox", name="Name of sense 2"), "cricket & <b>")
    table = latex(page, "senses")
    assert "1. flying mammal &" in table and r"2. cricket \& \textless{}b\textgreater{} &" in table

    forks = page.locator(".st-key-chart-sense-tree .trace").last.locator(".point")
    forks.first.click(force=True)
    expect(page.locator(".sc-card > b").nth(2)).to_contain_text(": ")  # a named sense's sub-sense

    click(page, "Every use")
    driver.choose(page, "Sense", "flying mammal")
    type_in(page, page.get_by_role("textbox", name="Word"), "guitar")
    expect(page.get_by_test_id("stSelectbox").last.locator("input")).not_to_have_value(
        re.compile("flying")
    )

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
    expect(page.get_by_text("on 2 labelled uses that could be chance")).to_be_visible()
    expect(page.get_by_role("row", name="1 0 animal")).to_be_visible()

    driver.choose(page, "Uses from", "a file")
    uses.write_text(uses.read_text().replace("word,position,", "word,where,", 1))
    page.locator("input[type=file]").set_input_files(uses)
    expect(page.get_by_role("alert")).to_contain_text("position")
    driver.choose(page, "Position", "where")
    expect(page.get_by_role("columnheader", name="“sport”")).to_be_visible()
    expect(page.get_by_text("Induction succeeded")).to_be_visible()
    page.reload()
    expect(page.locator(".sc-stats b").first).to_have_text("1.00")
