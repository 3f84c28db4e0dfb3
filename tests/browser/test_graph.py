"""The Graph page, in a browser."""

import networkx as nx
import pandas as pd
from playwright.sync_api import expect

from semcat_core import Run, RunSpec
from tests.browser import driver
from tests.browser.stage_page import GRAPH, graph_islands, graph_pixel, open_own_run, save
from tests.streams import planted_files


def headline(page):
    return page.locator(".sc-graph > header > b")


def test_words_travel_to_their_classes_and_are_followed_to_their_page(page, server, tmp_path):
    spec = RunSpec(data=planted_files(tmp_path), learners=["whispers"])
    run, zoom = Run(spec), f"{GRAPH}.parts.map.camera.goal.zoom"
    open_own_run(page, server, spec, "Graph", 30)
    assert graph_islands(page) == run.snapshot(position=30).word_identities.tolist()
    page.mouse.move(800, 400)
    page.mouse.wheel(0, -60)
    page.wait_for_function(f"{zoom} > 1")
    driver.press(page, "To the end")
    assert graph_islands(page) == run.snapshot(position=300).word_identities.tolist()
    assert page.evaluate(zoom) > 1

    edges, words = (pd.read_csv(save(page, f"{kind} (CSV)")) for kind in ("Edges", "Words"))
    expect(headline(page)).to_have_text(f"4 classes. {len(words)} words and {len(edges)} edges.")
    assert set(words["word"]) == {*edges["word"], *edges["neighbour"]}
    page.get_by_role("button", name="Whole map").click()
    page.mouse.click(*graph_pixel(page, "b2"))
    panel = page.locator(".st-key-sc-graph-word")
    expect(panel.locator("table")).to_contain_text(["Voters", "Shared context words"])
    driver.settle(page)
    panel.get_by_role("link", name="Open its page").click()
    expect(page.locator(".sc-head h1")).to_have_text("Word")
    driver.settle(page)
    assert "word=b2" in page.url and driver.position(page) == 300


def test_filters_replay_and_download(page, server, tmp_path):
    open_own_run(
        page, server, RunSpec(data=planted_files(tmp_path), learners=["whispers"]), "Graph", 300
    )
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
    open_own_run(page, server, RunSpec(data=data, learners=["greedy"]), "Graph", 0)
    driver.press(page, "Add Chinese Whispers")
    expect(headline(page)).to_contain_text("Nothing has been read yet")
    odd = "&word=zebra&depth=2&layout=9999-999-log&sweep=x&colour=gold+standard&only=:&neighbours=0"
    driver.visit(page, page.url.split("&")[0] + "&at=200&tab=Replay+and+rewire" + odd)
    expect(headline(page)).to_contain_text("“zebra” is not a target")
    assert min(graph_islands(page)) >= 0


def test_a_cluster_filter_holds_while_the_cluster_changes_its_name(page, server, tmp_path):
    open_own_run(
        page, server, RunSpec(data=planted_files(tmp_path), learners=["whispers"]), "Graph", 100
    )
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
