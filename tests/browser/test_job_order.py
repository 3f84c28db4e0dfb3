"""Upload a corpus and a gold standard, and export a figure on whether order changes categories."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.compare_page import await_results, figure, follow, open_section, table
from tests.browser.data_page import load_data
from tests.browser.driver import press, visit

KINDS = {
    "animal": ("dog cat horse cow", "fur tail farm hunt field"),
    "fruit": ("apple pear plum lemon", "sweet juice tree farm field"),
    "tool": ("hammer drill chisel spade", "metal wood handle tree hunt"),
}


def write_files(folder):
    """A text about one kind of thing after another, with features that the kinds partly share."""
    random, lines, rows = np.random.default_rng(0), [], ["word,category"]
    for kind, (words, features) in KINDS.items():
        rows += [f"{word},{kind}" for word in words.split()]
        for word in words.split() * 5:
            first, second, third = random.choice(features.split(), 3)
            lines.append(f"The {word} is by the {first}, with the {second} and the {third}.")
    (folder / "notes.txt").write_text("\n\n".join(lines))
    (folder / "kinds.csv").write_text("\n".join(rows))
    return folder / "notes.txt", folder / "kinds.csv"


def test_a_figure_shows_whether_order_changes_the_categories(page, tmp_path):
    visit(page, '/Compare?spec={"learners":["particle-filter"]}')
    load_data(page, *write_files(tmp_path))
    follow(page, "Compare")
    expect(page.get_by_text("The open run is on notes.txt.")).to_be_visible()
    open_section(page, "Order")
    press(page, "Test whether order matters")
    page.get_by_text("It runs in the background").wait_for()
    follow(page, "Data")
    follow(page, "Compare")
    open_section(page, "Order")
    await_results(page, "Does order change its categories?")

    answer = table(page, "order-effect").loc["particle-filter"]
    assert answer["seeds"] == 10
    picture = figure(page, "order-agreement", "SVG").read_text()
    assert "BayesCat filter: different orders" in picture
    assert "(AMI), 10 seeds" in picture
    drawn = pd.read_csv(figure(page, "order-agreement", "CSV"))
    assert len(drawn) == 4 + 6
    means = drawn.groupby("learner", sort=False)["agreement"].mean()
    assert means.tolist() == pytest.approx(answer[["between_seeds", "between_orders"]].tolist())
