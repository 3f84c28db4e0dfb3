from playwright.sync_api import expect

from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.rules import written
from tests.browser import driver
from tests.grammar.articles import write_articles

PETS = "public <cat> = it purrs | hunting <prey>;\npublic <dog> = it barks;\n<prey> = mice;\n"


def upload(page, use, path):
    box = page.get_by_test_id("stFileUploader").filter(has_text=f"Your {use}")
    box.locator("input").set_input_files(path)
    expect(page.get_by_text(f"Your {use}: {path.name}")).to_be_visible()
    driver.settle(page)


def show(page, section):
    page.get_by_text(section, exact=True).click()
    driver.settle(page)


def type_in(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Enter")
    driver.settle(page)


def test_the_samples_open_and_a_word_has_topics(page):
    driver.visit(page, "/Grammar")
    expect(page.locator(".sc-head")).to_contain_text("Another method")
    expect(page.locator(".sc-chart")).to_be_in_viewport(ratio=1)
    expect(page.locator(".sc-chart")).to_contain_text("Coffee")
    expect(page.get_by_test_id("stFileUploader").first).to_contain_text("2MB")
    type_in(page, "Second text", "Caffeine tea coffee")
    expect(page.locator(".sc-stats b")).to_have_text(["1.000"] * 3)
    show(page, "Orthonormal topics")
    expect(page.locator(".sc-chart .hm")).to_have_count(3)
    driver.visit(page, "/Word?word=bat&tab=Topics")
    expect(page.locator(".sc-chart").first).to_contain_text("Vampire bat")


def test_a_grammar_is_grown_from_uploads_and_survives_a_reload(page, tmp_path):
    (tmp_path / "bad.jsgf").write_text(PETS + "public <bird> = it <sings>;")
    (tmp_path / "pets.jsgf").write_text(PETS)
    (tmp_path / "new.csv").write_text("fragment,rule\nbarking *loudly*,dog\nchasing <prey>,cat\n")
    driver.visit(page, "/Grammar?tab=Grown+grammar")
    driver.choose(page, "Background", "An upload")
    upload(page, "background", write_articles(tmp_path / "articles.jsonl"))
    upload(page, "grammar", tmp_path / "bad.jsgf")
    expect(page.get_by_role("alert")).to_contain_text("line 4: the slot <sings> is not defined")
    page.locator(".st-key-remove-grammar button").click()
    upload(page, "grammar", tmp_path / "pets.jsgf")
    upload(page, "fragments", tmp_path / "new.csv")

    show(page, "Scores")
    expect(page.get_by_role("row", name="best 1.000 1.000 1.000")).to_be_visible()
    expect(page.get_by_text("The topics are 6 of your articles")).to_be_visible()
    show(page, "Many fragments")
    page.get_by_role("link", name="chasing <prey>").click()
    expect(page.locator(".sc-stats b").first).to_have_text("chasing mice")
    driver.choose(page, "Accept as", "dog")
    page.get_by_role("button", name="Accept", exact=True).dblclick()
    expect(page.get_by_text("Accepted as dog.")).to_be_visible()
    show(page, "Many fragments")
    page.get_by_role("button", name="Accept 1").first.dblclick()
    expect(page.get_by_role("button", name="Accept 0").first).to_be_disabled()
    driver.settle(page)

    driver.visit(page, "/Grammar?tab=Grown+grammar")
    saved = driver.download(page, page.get_by_role("button", name="Download JSGF"))
    grown = parse_jsgf(saved.read_text()).rules["dog"].fragments
    assert list(map(written, grown)) == ["it barks", "chasing <prey>", "barking *loudly*"]
