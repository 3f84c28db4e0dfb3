"""The Graph page, in a browser."""

import uuid

import networkx as nx
from playwright.sync_api import expect

from semcat_core.engine.spec import RunSpec
from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store
from tests.browser import driver
from tests.streams import planted_files

SAMPLE = '/Graph?spec={"order":"shuffled","learners":["whispers"]}'
DOTS = """() => {
    const plot = document.querySelector('.js-plotly-plot'), {xaxis, yaxis} = plot._fullLayout;
    const box = plot.getBoundingClientRect();
    return Object.fromEntries(plot._fullData.slice(0, 3).flatMap(t => (t.customdata ?? []).map(
        (word, n) => [word, [box.x + xaxis.l2p(t.x[n]), box.y + yaxis.l2p(t.y[n])]])));
}"""


def open_own_run(page, server, spec, at):
    visitor = uuid.uuid4().hex
    run = run_records.start(Store(visitor), spec, at, {})
    page.context.add_cookies([{"name": "semcat_visitor", "value": visitor, "url": server}])
    driver.visit(page, f"/Graph?run={run}&at={at}")


def headline(page):
    return page.locator(".sc-chart .sc-caption b")


def labels(page):
    return page.evaluate("document.querySelector('.js-plotly-plot').data[1].text.filter(Boolean)")


def test_a_node_is_clicked_and_followed_to_its_page(page):
    driver.visit(page, SAMPLE + "&at=3000")
    places, first_labels = page.evaluate(DOTS), labels(page)
    driver.press(page, "+1,000")
    assert driver.position(page) == 4000
    assert page.evaluate(DOTS) == places

    page.mouse.move(*places["dog"])
    expect(page.locator(".hovertext")).to_contain_text("Chinese Whispers class")
    page.mouse.click(*places["dog"])
    panel = page.locator(".st-key-sc-graph-word")
    expect(panel).to_contain_text("by its vote at document")
    expect(panel.locator("table")).to_contain_text(["Voters", "Shared context words"])

    driver.press(page, "Close")
    page.mouse.move(*places["dog"])
    page.mouse.wheel(0, -2000)
    page.wait_for_function(
        "n => document.querySelector('.js-plotly-plot').data[1].text.filter(Boolean).length > n",
        arg=len(first_labels) + 10,
    )

    page.get_by_placeholder("Find a word").fill("violin")
    page.get_by_role("option", name="violin").click()
    expect(panel).to_contain_text("violin")
    driver.settle(page)
    panel.get_by_role("link", name="Open its page").click()
    expect(page.locator(".sc-head h1")).to_have_text("Word")
    driver.settle(page)
    assert "word=violin" in page.url
    assert driver.position(page) == 4000


def test_filters_replay_and_download(page, server, tmp_path):
    open_own_run(page, server, RunSpec(data=planted_files(tmp_path), learners=["whispers"]), 300)
    before = headline(page).inner_text()
    assert before.startswith("4 classes. 24 words")
    read = nx.read_gexf(driver.download(page, page.get_by_role("button", name="Download GEXF")))
    assert f"{len(read.edges)} edges" in before

    page.get_by_text("Replay and rewire").first.click()
    driver.press(page, "From singletons")
    expect(headline(page)).to_contain_text("24 classes")
    driver.press(page, "Next sweep")
    expect(headline(page)).to_contain_text("Sweep 1 of")
    page.get_by_role("slider", name="Neighbours").press("End")
    expect(page.get_by_text("24 words and 2")).to_be_visible()  # hundreds of edges
    page.get_by_text("The run", exact=True).first.click()
    expect(headline(page)).to_have_text(before)

    driver.choose(page, "Colour by", "Gold class")
    page.get_by_test_id("stMultiSelect").locator("input").click()
    page.get_by_role("option", name="b", exact=True).click()
    expect(headline(page)).to_contain_text("6 of 24 words")
    page.reload()
    expect(headline(page)).to_contain_text("6 of 24 words")


def test_a_run_without_whispers_or_gold_and_addresses_that_make_no_sense(page, server, tmp_path):
    data = planted_files(tmp_path).model_copy(update={"gold": None})
    open_own_run(page, server, RunSpec(data=data, learners=["greedy"]), 0)
    driver.press(page, "Add Chinese Whispers")
    expect(headline(page)).to_contain_text("Nothing has been read yet")
    odd = "&word=zebra&depth=2&layout=9999-999-log&sweep=x&colour=gold+standard&only=:&neighbours=0"
    driver.visit(page, page.url.split("&")[0] + "&at=200&tab=Replay+and+rewire" + odd)
    expect(headline(page)).to_contain_text("“zebra” is not a target")
    assert len(page.evaluate(DOTS)) == 24


def test_a_cluster_filter_holds_while_the_cluster_changes_its_name(page, server, tmp_path):
    open_own_run(page, server, RunSpec(data=planted_files(tmp_path), learners=["whispers"]), 100)
    box = page.get_by_test_id("stMultiSelect")
    box.locator("input").click()
    page.get_by_role("option", name="#").first.click()
    page.keyboard.press("Escape")
    expect(headline(page)).to_contain_text("of 24 words")
    name = box.inner_text()
    driver.press(page, "To the end")
    expect(box).not_to_have_text(name, use_inner_text=True)
    driver.press(page, "Back")
    expect(headline(page)).to_contain_text("6 of 24 words")
