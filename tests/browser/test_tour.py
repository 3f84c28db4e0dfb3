"""What each stop of the tour says is what its page shows."""

import re

from playwright.sync_api import expect

from tests.browser.driver import settle, visit
from tests.browser.stage_page import STAGE


def stop(page, number, heading):
    """Wait for a stop. Returns what it says, and the text of the rest of the page."""
    banner = page.locator(".st-key-sc-tour")
    expect(banner).to_contain_text(f"Tour, {number} of 7")
    expect(page.locator(".sc-head h1")).to_have_text(heading)
    settle(page)
    said = banner.inner_text()
    return said, page.get_by_test_id("stMainBlockContainer").inner_text().replace(said, "")


def following(page, number, heading):
    page.get_by_role("button", name="Next stop").click()
    return stop(page, number, heading)


def test_the_tour(page):
    visit(page, "/")
    page.get_by_role("button", name="Take the five-minute tour").click()
    said, _ = stop(page, 1, "Learn")
    assert f"here {page.locator('.sc-document mark').inner_text()}," in said
    assert page.evaluate(f"{STAGE}.show.sceneTime") is not None

    said, shown = following(page, 2, "Learn")
    shared, size, gold, name = re.search(
        r"(\d+) of the (\d+) words of (.+) in “(.+)”", said
    ).groups()
    assert f"The gold class {gold} has {size} words" in shown and int(shared) > 0.8 * int(size)
    assert re.search(rf"{shared} (are )?in “#\d+ {name}”", shown)

    said, shown = following(page, 3, "Learn")
    size, name, share = re.search(r"heaped (\d+) words .+ “(.+)”.+ only (\d+)%", said).groups()
    assert f"{name} has {size} words" in shown and int(share) < 40

    said, shown = following(page, 4, "Learn")
    assert re.search(r"on the first [\d,]+ documents", said).group() in shown

    said, shown = following(page, 5, "Word")
    moves = int(re.search(r"made (\d+) move", said).group(1))
    assert page.locator("table", has_text="Moved to").locator("tbody tr").count() == moves

    said, shown = following(page, 6, "Components")
    assert all(word in shown for word in re.search(r"as do (.+?)\.", said).group(1).split(", "))

    said, shown = following(page, 7, "Senses")
    for uses, word in re.findall(r"(\d+) near (\w+)", said):
        assert uses in shown and word in shown

    page.reload()
    assert stop(page, 7, "Senses")[0] == said
    page.get_by_role("button", name="End the tour").click()
    expect(page.locator(".st-key-sc-tour")).to_have_count(0)
