"""A plug-in on the command line."""

import pandas as pd
import pytest

from semcat_core import RunSpec, load_plugin
from semcat_core.cli.main import main
from semcat_core.engine import snippets
from tests.plugins.learners import write_plugin
from tests.streams import planted_files


@pytest.fixture
def semcat(tmp_path):
    data = planted_files(tmp_path)
    files = ["--stimuli", data.stimuli, "--gold", data.gold, "--out", tmp_path / "out"]

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(map(str, [*arguments, *files, "--model", "first-letter"])))
        return stopped.value.code

    return run


def test_its_settings_are_options(semcat, tmp_path):
    assert semcat("learn", f"--plugin={write_plugin(tmp_path)}", "--letters", 2) == 0
    assert pd.read_csv(tmp_path / "out" / "categories.csv")["category"].nunique() == 24


def test_an_edit_is_never_answered_from_the_cache(semcat, tmp_path):
    clusters = []
    for key in ("word[0]", "word[1]"):
        file = write_plugin(tmp_path, ("word[: self.letters]", key))
        assert semcat("--plugin", file, "compare", "--seeds", 2, "--jobs", 1) == 0
        clusters.append(pd.read_csv(tmp_path / "out" / "results.csv")["clusters"].tolist())
    assert clusters == [[4, 4], [6, 6]]


def test_a_failure_is_one_line_with_its_place(semcat, tmp_path):
    assert "first-letter" in semcat("learn")
    assert "gone.py: cannot be read" in semcat("learn", "--plugin", tmp_path / "gone.py")
    file = write_plugin(tmp_path, ("self.seen.add(target)", "self.seen.append(target)"))
    assert "mine.py, line 11, in observe: AttributeError" in semcat("learn", "--plugin", file)


def test_the_lines_that_repeat_a_run_load_it(tmp_path):
    load_plugin(write_plugin(tmp_path))
    spec = RunSpec(learners=["first-letter"])
    assert "learn --plugin mine.py --model first-letter" in snippets.as_command(spec)
    assert "load_plugin('mine.py')" in snippets.as_python(spec)
