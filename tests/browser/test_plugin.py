"""A learner in a file outside the checkout, with SemCat installed from a wheel."""

import json
import os
import subprocess
import sys
from urllib.parse import urlencode

import pandas as pd
from playwright.sync_api import expect

from semcat_core import Run, RunSpec, load_plugin
from tests.browser import driver
from tests.browser.stage_page import assert_stage_shows
from tests.browser.test_install import pip, wheel
from tests.plugins.learners import write_plugin


def test_first_letter_from_a_wheel(browser, tmp_path):
    pip("install", wheel(tmp_path), "--target", str(tmp_path / "site"))
    command = [sys.executable, str(tmp_path / "site" / "bin" / "semcat")]
    elsewhere, plugin = {"PYTHONPATH": str(tmp_path / "site")}, ["--plugin", "mine.py"]
    write_plugin(tmp_path)

    def semcat(*arguments):
        options = [*plugin, "--model", "first-letter", "--max-per-target", "2"]
        environment = os.environ | elsewhere
        subprocess.run([*command, *arguments, *options], cwd=tmp_path, env=environment, check=True)

    semcat("learn", "--out", "one")
    words = pd.read_csv(tmp_path / "one" / "categories.csv", keep_default_na=False)
    letters = words["word"].str[0].nunique()
    assert words.groupby(words["word"].str[0])["category"].nunique().tolist() == [1] * letters
    semcat("compare", "--jobs", "2", "--seeds", "2", "--out", "many")
    assert pd.read_csv(tmp_path / "many" / "results.csv")["clusters"].tolist() == [letters] * 2

    home = tmp_path / "home"
    with driver.serve(home, command=[*command, *plugin], cwd=tmp_path, **elsewhere) as address:
        page = driver.new_visitor(browser, address)
        use_in_the_dashboard(page, tmp_path)
        page.context.close()
    assert "Traceback" not in (home / "server.log").read_text()


def use_in_the_dashboard(page, folder):
    spec = {"data": {"windows": {"max_per_target": 2}}, "learners": ["whispers"]}

    def expected():
        load_plugin(folder / "mine.py")
        return Run(RunSpec.parse(spec | {"learners": ["whispers", "first-letter"]}))

    page.emulate_media(reduced_motion="reduce")
    driver.visit(page, "/Learn?" + urlencode({"spec": json.dumps(spec)}))
    driver.choose(page, "Add a learner", "First letter")
    run = expected()
    for document in (900, 40):
        driver.seek(page, document)
        assert driver.position(page) == document
        assert_stage_shows(page, run)

    write_plugin(folder, ("word[: self.letters]", "word[-1]"))
    page.reload()
    driver.settle(page)
    assert_stage_shows(page, expected())

    write_plugin(folder, ("letters: int = 1", "letters: int ="))
    driver.go(page, "Categories")
    expect(page.get_by_text("mine.py, line 5: SyntaxError")).to_be_visible()
    assert driver.position(page) == 40
