"""The Ask page: a ghost word, a fork beside its original, and two ages side by side."""

import json
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import expect

from semcat_core import Run, RunSpec, child_speech
from tests.browser import driver
from tests.browser.stage_page import STAGE, rest

SPEC = {
    "data": {"windows": {"max_per_target": 8}},
    "learners": ["word-mixture", {"model": "particle-filter", "particles": 10}],
    "order": "shuffled",
}


def ask(page, **parameters):
    page.emulate_media(reduced_motion="reduce")
    driver.visit(page, "/Ask?" + urlencode({"spec": json.dumps(SPEC)} | parameters))


def type_in(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Enter")
    driver.settle(page)


def assert_sides(page, *snapshots):
    rest(page)
    drawn = page.evaluate(f"{STAGE}.views.map(view => [...view.map.swarm.layout.identities])")
    np.testing.assert_array_equal(drawn, [snapshot.word_identities for snapshot in snapshots])


def test_a_word_lands_as_a_ghost_and_a_bad_sentence_is_named(page):
    ask(page, at=3000)
    sentence = "A <b>dax</b> has strings and is played in an orchestra."
    type_in(page, "Sentence", sentence)
    driver.choose(page, "The word to place", "Place dax")
    run = Run(RunSpec.parse(SPEC)).seek(3000)
    for panel, label in enumerate(run.labels):
        best = run.ask(sentence, "dax", label).iloc[0]
        expect(page.locator(".sc-panel footer").nth(panel)).to_contain_text(
            f"#{best['category']} {best['name']}"
        )
        percent = page.evaluate(f"{STAGE}.show.ghost.panels[{panel}].candidates[0].percent")
        assert percent == round(100 * best["probability"])
    for text, message in (("", "The sentence is empty"), ("The dax blicked.", "they do not know")):
        type_in(page, "Sentence", text)
        expect(page.get_by_text(message)).to_be_visible()
        assert page.evaluate(f"{STAGE}.show.ghost") is None


def test_a_fork_from_the_why_view_plays_beside_its_original(page):
    page.emulate_media(reduced_motion="reduce")
    driver.visit(
        page,
        "/Learn?" + urlencode({"spec": json.dumps(SPEC), "at": 40, "tab": "Why this category?"}),
    )
    page.get_by_role("link", name="What if it had been otherwise?").click()
    expect(page.get_by_text("The learners never hear document 40")).to_be_visible()
    driver.press(page, "Fork the run")
    expect(page.get_by_text("Dropped document 40")).to_be_attached()
    driver.seek(page, 2000)
    run = Run(RunSpec.parse(SPEC)).seek(2001)
    fork = run.fork(drop=[40]).seek(2000)
    assert_sides(page, fork.snapshot(), run.snapshot())
    noise = run.beside(Run(run.spec.changed(seed=1)).seek(2001)).agreement
    told = page.get_by_text("Another seed alone gives")
    expect(told).to_contain_text(f"AMI {fork.beside(run).agreement:.2f}")
    expect(told).to_contain_text(f"gives {noise:.2f}")
    driver.press(page, "Repeat both over 6 seeds")
    expect(page.get_by_text(fork.effect()["verdict"][0])).to_be_attached()
    driver.go(page, "Runs")
    expect(page.get_by_text("a fork with 1 edit").first).to_be_visible()


def test_two_ages_side_by_side(page):
    page.emulate_media(reduced_motion="reduce")
    driver.visit(page, "/Data")
    driver.press(page, "Child speech")
    driver.visit(page, "/Ask?tab=Side+by+side&learner=whispers")
    type_in(page, "Age (months)", "2;0")
    type_in(page, "The other side's moment", "36 months")
    run = Run(child_speech())
    young, old = (run.clock.position(age) for age in (24, 36))
    assert driver.position(page) == young
    assert_sides(page, run.snapshot("whispers", young), run.snapshot("whispers", old))
    expect(driver.timeline(page)).to_have_attribute(
        "aria-valuetext", f"Document {young:,} of {len(run):,} ({run.clock.text(young)})"
    )
