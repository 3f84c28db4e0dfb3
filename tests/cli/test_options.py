"""Options come from the fields of the settings."""

import json
from typing import Literal

import pytest
from pydantic import Field

from semcat_core import RunSpec
from semcat_core.cli.main import main
from semcat_core.engine import snippets
from semcat_core.engine.options import run_options
from semcat_core.learners.bayescat.settings import GreedySettings
from semcat_core.learners.registry import MODELS
from semcat_core.storage import SAMPLES
from tests.cli.test_learn import learn
from tests.streams import planted_files

DOCUMENTED = (
    "corpus stimuli gold no-gold targets language text-column particles categories neighbours "
    "order seed order-seed max-per-target encoding word-column category-column gold-layout"
)


class Invented(GreedySettings):
    model: Literal["invented"] = "invented"
    top_share: float = Field(0.5, le=1, description="The share [0 to 1] that is kept.")
    window: int = 3
    eager: bool = True

    def build(self, documents, seed):
        return GreedySettings().build(documents, seed)


def written(out):
    return json.loads((out / "spec.json").read_text())


def test_the_documented_options_are_all_there():
    flags = {option.flag for option in run_options().values()}
    assert {f"--{name}" for name in DOCUMENTED.split()} <= flags


def test_a_new_models_settings_are_options_and_a_taken_name_goes_by_its_model(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setitem(MODELS, "invented", Invented)
    options = ["--stimuli", planted_files(tmp_path, 20).stimuli, "--model", "invented"]
    options += ["--top-share", 0.25, "--invented-window", 9, "--no-eager"]
    assert learn(tmp_path / "out", *options) == 0
    spec = RunSpec.parse(written(tmp_path / "out"))
    assert spec.learners == (Invented(top_share=0.25, window=9, eager=False),)
    assert spec.data.windows == RunSpec().data.windows
    assert "--top-share 0.25 --invented-window 9 --no-eager" in snippets.as_command(spec)
    assert "top_share" in learn(tmp_path / "out", *options, "--top-share", 2)
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit):
        main(["learn", "--help"])
    assert "invented: The share [0 to 1] that is kept. Default: 0.5." in capsys.readouterr().out


def test_a_list_is_typed_with_commas_or_read_from_a_file(tmp_path):
    (tmp_path / "stop.txt").write_text("the\nand\n")
    options = ["--corpus", SAMPLES / "formats/story.txt", "--gold", SAMPLES / "formats/gold.csv"]
    options += ["--model", "greedy", "--stop-words", "a, of", "--stop-words", tmp_path / "stop.txt"]
    assert learn(tmp_path / "out", *options) == 0
    stop_words = written(tmp_path / "out")["data"]["windows"]["stop_words"]
    assert sorted(stop_words) == ["a", "and", "of", "the"]
