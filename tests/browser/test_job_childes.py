"""Load CHAT transcripts, keep the adults' speech, learn by age, and compare with acquisition."""

from playwright.sync_api import expect

from tests.browser.compare_page import follow, open_section, table
from tests.browser.data_page import load_data
from tests.browser.driver import choose, settle

NEW_AT = {12: ("dog cat", "apple pear"), 18: ("horse", "plum"), 24: ("goat", "lemon")}  # months
HEADER = """@UTF8
@Begin
@Languages:\teng
@Participants:\tCHI Target_Child , MOT Mother
@ID:\teng|made|CHI|{};{:02}.00||||Target_Child|||
@ID:\teng|made|MOT|||||Mother|||
"""
AGES = (
    "word,age\ndog,13\ncat,15\napple,14\npear,16\nhorse,19\nplum,20\ngoat,25\nlemon,26\nzebra,30\n"
)


def write_transcripts(folder):
    """Each age brings new words, and the oldest has the first name. Only the child says zebra."""
    animals, fruits, paths = [], [], []
    for name, (months, (animal, fruit)) in zip("cba", NEW_AT.items(), strict=True):
        animals, fruits = animals + animal.split(), fruits + fruit.split()
        turn = [f"*MOT:\tthe {word} has fur and a tail and legs ." for word in animals]
        turn += [f"*MOT:\tthe {word} is sweet and juicy and ripe ." for word in fruits]
        turn += ["*CHI:\tzebra fur tail ."]
        paths.append(folder / f"{name}.cha")
        paths[-1].write_text(HEADER.format(*divmod(months, 12)) + "\n".join([*turn * 8, "@End\n"]))
    rows = [f"{word},animal" for word in [*animals, "zebra"]] + [f"{w},fruit" for w in fruits]
    (folder / "kinds.csv").write_text("\n".join(["word,category", *rows]))
    return sorted(paths), folder / "kinds.csv"


def bring(page, path, text):
    path.write_text(text)
    page.locator("input[type=file]").set_input_files(path)


def test_words_that_adults_say_early_settle_early(page, tmp_path):
    load_data(page, *write_transcripts(tmp_path))
    follow(page, "Compare")
    open_section(page, "Human data")
    open_section(page, "Age of acquisition")
    expect(page.get_by_text("Wordbank").first).to_be_visible()
    expect(page.get_by_text("does not read early speech first")).to_be_hidden()
    bring(page, tmp_path / "slip.csv", AGES.replace("19", "l9"))
    expect(page.get_by_role("alert")).to_have_text("slip.csv, line 6: age 'l9' is not a number")
    bring(page, tmp_path / "ages.csv", AGES)
    page.get_by_text("Coverage").wait_for()
    page.reload()
    settle(page)
    choose(page, "Learned means", "Settled anywhere")

    words = table(page, "acquisition-words")
    assert words.loc["zebra", "outcome"] == "is not a target"
    assert words.loc[["dog", "horse", "goat"], "settled_time"].tolist() == [12, 18, 24]
    of_all_words = table(page, "acquisition-correlations").iloc[0]
    assert of_all_words["n"] == 8 and of_all_words["rho"] > 0.9
    expect(page.get_by_text("Words that people learn earlier settle earlier")).to_be_visible()
