"""Back, links, double clicks and the owner's token, as only a browser shows them."""

import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from semcat_core.archive.saved_run import load
from tests.browser import driver

SPEC = json.dumps({"learners": ["concepts", "whispers"], "order": "shuffled"})
WATCH_STYLE = """() => {
    window.unstyled = 0;
    const look = () => {
        const head = document.querySelector('.sc-head');
        window.unstyled += !!head && getComputedStyle(head).display !== 'flex';
        requestAnimationFrame(look);
    };
    look();
}"""


def view(page):
    """The address, and what the page shows."""
    driver.settle(page)
    query = {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}
    return query, page.locator(".sc-head h1").inner_text(), driver.position(page)


def test_one_click_is_one_history_entry_and_back_restores_its_view(page):
    page.add_init_script(f"({WATCH_STYLE})()")
    driver.visit(page, "/Categories?" + urlencode({"spec": SPEC, "at": 300}))
    views, entries = [view(page)], page.evaluate("history.length")
    for click in (
        lambda: driver.choose(page, "Learner", "Chinese Whispers"),
        lambda: driver.press(page, "Step"),
        lambda: page.locator('.sc-card a[href^="Word"]').first.click(),
        lambda: driver.go(page, "Categories"),
    ):
        click()
        page.wait_for_function("n => history.length > n", arg=entries + len(views) - 1)
        views.append(view(page))
    assert page.evaluate("history.length") == entries + 4
    assert [(heading, at) for _, heading, at in views[2:4]] == [("Categories", 301), ("Word", 301)]
    assert {query["learner"] for query, _, _ in views[1:]} == {"whispers"}
    for earlier in reversed(views[:-1]):
        page.go_back()
        expect(page.locator(".sc-head h1")).to_have_text(earlier[1])
        assert view(page) == earlier
    assert page.evaluate("unstyled") == 0


def test_the_owner_finds_their_runs_and_typing_or_clicking_fast_loses_nothing(
    page, browser, server, semcat_home
):
    link = re.findall(rf"{server}/\?token=\w+", (semcat_home / "server.log").read_text())[-1]
    driver.visit(page, link.replace("/?", "/Runs?" + urlencode({"spec": SPEC, "at": 300}) + "&"))
    assert "token" not in page.url
    title = page.get_by_role("textbox", name="Title")
    for text in ("First", "Second"):
        title.fill(text)
        page.get_by_role("button", name="Save").dblclick()
        expect(page.get_by_text(f"Open now: {text}")).to_be_visible()
        driver.settle(page)
    title.fill("Typed last")
    path = driver.download(page, page.get_by_role("button", name="Download the run"))
    assert load(path).title == "Typed last"
    assert load(path).run.dataset.excerpts is None or not load(path).run.dataset.excerpts.forms
    driver.settle(page)

    driver.press(page, "Delete")
    page.get_by_role("button", name="Yes, delete").dblclick(delay=150)
    expect(page.get_by_text("Open now: First")).to_be_visible()

    elsewhere = driver.new_visitor(browser, server.replace("localhost", "127.0.0.1"))
    driver.visit(elsewhere, "/Runs?token=0")
    expect(elsewhere.get_by_role("alert")).to_contain_text("not this server's")
    expect(elsewhere.get_by_text("First")).to_have_count(0)
    driver.visit(elsewhere, "/Runs?" + urlsplit(link).query)
    expect(elsewhere.get_by_text("Open now: First")).to_be_visible()
    elsewhere.context.close()


def test_no_page_draws_a_formula_as_its_source(page):
    toy = json.dumps({"data": {"stimuli": "toy_stimuli.tsv", "gold": "toy_gold.csv"}})
    driver.visit(page, "/Runs?" + urlencode({"spec": toy, "at": 12}))
    formulas = 0
    for name in page.locator(".sc-menu a").all_inner_texts()[2:]:  # Not Home and Lessons.
        driver.go(page, name)
        method = page.get_by_test_id("stExpander").filter(has_text="How it works").last
        method.locator("summary").first.click()
        text = method.get_by_test_id("stMarkdown").last
        expect(text).to_be_visible()
        expect(text.locator("code.language-math")).to_have_count(0)  # KaTeX loads lazily.
        assert not page.locator('.katex-error, .katex [style*="204, 0, 0"]').count(), name
        assert not page.locator('.katex [style*="#cc0000"]').count(), name
        prose = text.evaluate(
            """text => {
                const copy = text.cloneNode(true);
                copy.querySelectorAll('.katex').forEach(formula => formula.remove());
                return copy.textContent;
            }"""
        )
        assert not re.search(r"\$|\\[a-z]", prose), name
        formulas += text.locator(".katex").count()
    assert formulas > 10
