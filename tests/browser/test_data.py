import zipfile

from playwright.sync_api import expect

from tests.browser.data_page import load_data, upload
from tests.browser.downloads import read_table
from tests.browser.driver import choose, download, press, settle, timeline, visit
from tests.corpus.texts import FORMATS, write


def figure(page, name):
    return page.locator(".sc-stats > div").filter(has_text=name).locator("b").inner_text()


def show(page, section):
    page.get_by_role("radio", name=section).click()
    settle(page)


def test_uploads_are_audited_survive_a_reload_and_reach_every_page(page, tmp_path):
    gold = (FORMATS / "gold.csv").read_text() + "aple,![](x) <b>$x$\n"
    visit(page, "/Data")
    upload(page, "corpus", FORMATS / "story.cha")
    upload(page, "gold", write(tmp_path, "gold.csv", gold))
    page.reload()
    settle(page)
    assert (figure(page, "Targets"), figure(page, "Documents")) == ("6", "30")
    show(page, "Audit")
    expect(page.get_by_role("row").filter(has_text="aple")).to_contain_text("apple (3)")
    show(page, "Gold standard")
    expect(page.get_by_role("cell", name="![](x) <b>$x$")).to_be_visible()
    show(page, "Stop list")
    page.get_by_role("textbox", name="Stop list").fill("the a and fur")
    page.keyboard.press("Control+Enter")
    settle(page)
    show(page, "Documents")
    expect(page.locator("tbody td:visible").first).to_contain_text("dog cat tail")
    press(page, "Use this data")
    page.get_by_role("link", name="Go to Learn").click()
    expect(timeline(page)).to_have_attribute("max", "30")


def test_bad_input_leaves_the_run_alone(page, tmp_path):
    visit(page, "/Data")
    press(page, "Toy set")
    assert figure(page, "Documents") == "12"
    upload(page, "corpus", write(tmp_path, "photo.txt", bytes(range(256))))
    expect(page.get_by_role("alert")).to_contain_text("photo.txt: is binary")
    press(page, "Discard")
    expect(page.get_by_text("Every page uses this data.")).to_be_visible()
    assert figure(page, "Documents") == "12"
    examples = download(page, page.get_by_role("button", name="Examples of every format"))
    assert "story.conllu" in zipfile.ZipFile(examples).namelist()


def test_a_table_that_fits_two_readings_is_asked_about(page, tmp_path):
    gold = "item,name,category,typicality\ndog,dog,pet,1\nkitty,cat,pet,2\napple,apple,fruit,1\n"
    visit(page, "/Data")
    upload(page, "corpus", FORMATS / "story.txt")
    upload(page, "gold", write(tmp_path, "norms.csv", gold))
    expect(page.get_by_role("alert")).to_contain_text("could be in column 'item' or 'name'")
    expect(page.get_by_role("cell", name="kitty")).to_be_visible()
    choose(page, "Word", "“name”")
    assert figure(page, "Targets") == "3"
    expect(page.get_by_text("Most typical of 'pet': cat (2); least: dog (1)")).to_be_visible()
    choose(page, "Most typical", "Lowest rating")
    expect(page.get_by_text("Most typical of 'pet': dog (1); least: cat (2)")).to_be_visible()

    upload(page, "targets", write(tmp_path, "numbers.txt", "1\n2\n"))
    page.get_by_role("button", name="Discard").dblclick()
    settle(page)
    expect(page.get_by_text("Corpus: story.txt")).to_be_visible()
    assert figure(page, "Targets") == "3"
    page.get_by_role("button", name="Use this data").dblclick()
    expect(page.get_by_text("Every page uses this data.")).to_be_visible()


def test_chinese_from_a_path_with_no_gold_and_picked_targets(page):
    visit(page, "/Data")
    press(page, "Path")
    page.get_by_role("textbox", name="Path of a corpus").fill(str(FORMATS / "chinese.txt"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("targets is mentioned")
    page.keyboard.press("Escape")
    press(page, "No gold")
    show(page, "Pick targets")
    page.get_by_role("spinbutton", name="Start from").fill("2")
    page.keyboard.press("Enter")
    settle(page)
    press(page, "Make these the targets")
    assert (figure(page, "Language"), figure(page, "Documents")) == ("Chinese", "10")
    show(page, "Mentions")
    assert read_table(page, "mentions").loc["老虎"].tolist() == [5, 5, "老虎 (5)"]


def test_stimuli_and_a_folder(page, tmp_path):
    load_data(page, corpus=write(tmp_path, "own.txt", "a\tx y\nb\tx z\n"), no_gold=True)
    assert figure(page, "Documents") == "2"
    for name in ("one/story.txt", "two/story.txt"):
        write(tmp_path / "texts", name, (FORMATS / "story.txt").read_bytes())
    press(page, "Folder")
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "texts")
    expect(page.locator(".sc-stats")).to_contain_text("English")
    assert figure(page, "Texts") == "2"
