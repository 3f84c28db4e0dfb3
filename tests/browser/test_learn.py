import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.driver import download, position, press, settle, visit

SMALL = urlencode({"spec": json.dumps({"data": {"windows": {"max_per_target": 10}}})})
PLOT = ".st-key-chart-clusters .js-plotly-plot"


def state(page):
    return page.locator(".sc-document, .sc-stats, .sc-card").all_inner_texts()


def test_step_play_pause_and_rewind(page):
    visit(page, f"/Learn?{SMALL}")
    assert position(page) == 0
    press(page, "Step")
    press(page, "+10")
    at_eleven = state(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".sc-position b")).to_have_text("12")
    settle(page)
    assert state(page) != at_eleven

    page.get_by_role("button", name="Play").click()
    page.wait_for_function("+document.querySelector('.sc-position b').innerText > 100")
    press(page, "Pause")
    paused = position(page)
    page.wait_for_timeout(700)
    assert position(page) == paused and f"at={paused}" in page.url

    press(page, "Back")
    assert position(page) == paused - 1
    press(page, "Reset")
    press(page, "+10")
    press(page, "Step")
    assert state(page) == at_eleven
    press(page, "To the end")
    expect(page.get_by_role("button", name="Step")).to_be_disabled()


def test_playback_keeps_the_charts_and_their_zoom(page):
    visit(page, f"/Learn?{SMALL}&at=200")
    box = page.locator(f"{PLOT} .nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 120, box["y"] + 90, steps=4)
    page.mouse.up()
    axis = f"document.querySelector('{PLOT}').layout.xaxis.range"
    page.wait_for_function(f"{axis}[0] > 5")
    zoom = page.evaluate(axis)
    page.evaluate(
        """() => {
            window.blanks = 0;
            const look = () => {
                window.blanks += document.querySelectorAll('.sc-chart .scatterlayer:has(path)')
                    .length < 4;
                requestAnimationFrame(look);
            };
            look();
        }"""
    )
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("+document.querySelector('.sc-position b').innerText > 400")
    press(page, "Pause")
    assert page.evaluate("window.blanks") == 0 and page.evaluate(axis) == zoom


def test_a_figure_downloads_with_its_data_and_nothing_leaves_the_machine(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, f"/Learn?{SMALL}&at=300")
    figure = page.locator(".st-key-chart-clusters")
    saved = {
        kind: download(page, figure.get_by_role("button", name=kind)).read_bytes()
        for kind in ("SVG", "PNG", "CSV")
    }
    assert b"Number of clusters" in saved["SVG"] and b"Chinese Whispers" in saved["SVG"]
    assert saved["PNG"].startswith(b"\x89PNG")
    assert b"Chinese Whispers,300," in saved["CSV"]
    assert all(url.startswith((server, "blob:", "data:")) for url in asked)


def test_follow_a_word_and_jump_to_the_moment_it_moved(page):
    visit(page, f"/Learn?{SMALL}&at=2000")
    target = page.locator(".sc-document mark a")
    word = target.inner_text()
    target.click()
    expect(page.locator(".sc-head h1")).to_have_text("Word")
    settle(page)
    assert f"word={word}" in page.url and position(page) == 2000

    move = page.locator("table", has_text="Moved to").locator("tbody a").first
    moment = int(move.inner_text())
    move.click()
    expect(page.locator(".sc-position b")).to_have_text(f"{moment:,}")
    settle(page)
    place = page.locator("table", has_text="Beside").locator("tbody td").nth(1)
    after = place.inner_text().split()[0]
    press(page, "Back")
    assert place.inner_text().split()[0] != after
    press(page, "Next change of category")
    expect(page.locator(".sc-position b")).to_have_text(f"{moment:,}")


def test_a_name_shows_on_other_pages(page):
    visit(page, f"/Categories?{SMALL}&at=500&category=0")
    page.get_by_role("textbox", name="Name this category").fill("![](x) <i>mine</i>")
    page.keyboard.press("Enter")
    expect(page.locator(".sc-card b").first).to_have_text("#0 ![](x) <i>mine</i>")
    page.locator(".sc-card p a").first.click()
    expect(page.locator("table", has_text="Beside")).to_contain_text("#0 ![](x) <i>mine</i>")


def test_hammering_the_controls_in_five_tabs(page):
    tabs = [page, *(page.context.new_page() for _ in range(4))]
    for number, tab in enumerate(tabs):
        visit(tab, f"/Learn?{SMALL}&at={100 * (number + 1)}")
    expected = state(tabs[0])
    page.locator(".st-key-player-speed input").click()
    page.get_by_role("option", name="1,000 a second").click()
    for label in ("Play", "+100", "Play", "Back", "+1,000", "Play", "Step"):
        for tab in tabs[:2]:
            tab.get_by_role("button", name=label).click(force=True)
    tabs[2].get_by_role("button", name="To the end").click()
    tabs[2].get_by_role("link", name="Categories", exact=True).click()
    expect(tabs[2].locator(".sc-head h1")).to_have_text("Categories")
    for tab in tabs:
        press(tab, "Pause")
    assert [position(tab) for tab in tabs[3:]] == [400, 500]
    press(tabs[1], "Reset")
    tabs[1].get_by_role("button", name="+100", exact=True).click()
    expect(tabs[1].locator(".sc-position b")).to_have_text("100")
    settle(tabs[1])
    assert state(tabs[1]) == expected
