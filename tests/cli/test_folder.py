"""A results folder describes one run, whatever happens to the next."""

import os

import pytest

from semcat_core import InputError, Run
from semcat_core.cli.folder import results_folder
from tests.cli.test_compare import compare
from tests.cli.test_learn import learn
from tests.streams import planted_files


@pytest.fixture
def data(tmp_path):
    return planted_files(tmp_path, 40)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def write(out, command, **files):
    with results_folder(out, command, []) as folder:
        for name, text in files.items():
            folder.add(f"{name}.csv", text)


def test_a_refused_or_interrupted_run_leaves_the_earlier_one_whole(tmp_path, data, monkeypatch):
    out, options = tmp_path / "out", ["--stimuli", data.stimuli, "--model", "greedy"]
    assert learn(out, *options) == 0
    before = contents(out)
    assert "gold" in learn(out, *options, "--order", "blocked")

    def interrupt(*arguments, **more):
        raise KeyboardInterrupt

    monkeypatch.setattr(Run, "seek", interrupt)
    assert learn(out, *options, "--seed", 9) != 0
    assert contents(out) == before


def test_a_refused_experiment_leaves_the_earlier_one_whole(tmp_path, data):
    assert compare(tmp_path / "out", data, "--model greedy --seeds 1 --jobs 1") == 0
    before = contents(tmp_path / "out")
    assert "gold standard" in compare(tmp_path / "out", data, "--split")
    assert contents(tmp_path / "out") == before


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    write(tmp_path, "senses", senses="old", scores="old")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write(tmp_path, "senses", senses="new")
    assert contents(tmp_path) == {"senses.csv": b"old", "scores.csv": b"old"}
    assert len(list(tmp_path.iterdir())) == 2


def test_an_earlier_runs_files_go_and_the_users_own_stay(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write(tmp_path, "senses", senses="old", scores="old")
    write(tmp_path, "senses", senses="new")
    assert contents(tmp_path) == {"senses.csv": b"new", "notes.txt": b"mine"}


def test_another_commands_results_are_set_aside_whole(tmp_path):
    write(tmp_path, "senses", senses="a", scores="b")
    write(tmp_path, "grammar", matches="c")
    assert contents(tmp_path) == {"matches.csv": b"c"}
    assert contents(tmp_path / "earlier-senses") == {"senses.csv": b"a", "scores.csv": b"b"}
