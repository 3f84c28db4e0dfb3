import json
from unittest.mock import Mock

import pytest
from streamlit.testing.v1 import AppTest

from semcat_core import RunSpec
from semcat_core.cli.main import main
from semcat_core.corpus.audit import warnings
from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.windows import WindowOptions
from semcat_core.figures import markup
from semcat_core.figures.data import audit, timing
from semcat_core.figures.data.preview import preview
from semcat_core.storage import DASHBOARD
from tests.corpus.texts import FORMATS, write

OPTIONS = WindowOptions(min_mentions=2, min_count=2, max_per_target=2)


@pytest.fixture
def dataset(tmp_path):
    text = "The dog ate 2 crêpes. A dog ate (b). Dogs, a polar bear, an owl.\nPolar bears. Color."
    gold = "word,category\ndog,pet\npolar bear,wild\nowl,wild\ncolour,x\ncrepes,x\n"
    files = {"corpus": write(tmp_path, "t.txt", text), "gold": write(tmp_path, "g.csv", gold)}
    return load_dataset(DataSpec(**files, windows=OPTIONS))


def test_every_token_and_mention_is_accounted_for(dataset):
    assert audit.token_stages(dataset.audit)["Tokens"].tolist() == [27, 10, 5, 2, 2, 8]
    assert audit.mention_stages(dataset.audit, OPTIONS).iloc[:, 1:].values.tolist() == [
        [5, 6],
        [2, 0],
        [1, 1],
        [1, 1],
        [2, 4],
    ]
    table = audit.mentions(dataset, linked=False)
    assert table.values.tolist() == [
        ["dog", 3, 2, "dog (2), dogs (1)", "pet"],
        ["polar bear", 2, 2, "polar bear (1), polar bears (1)", "wild"],
    ]


def test_missing_targets_get_near_spellings(dataset):
    assert audit.left_out(dataset.audit).values.tolist() == [
        ["colour", 0, "color (1)"],
        ["crepes", 0, "crêpes (1)"],
        ["owl", 1, ""],
    ]


def test_the_preview_has_the_sentence_and_escapes_it(tmp_path):
    path = write(tmp_path, "<i>.txt", "A <b> dog barked. " * 5)
    table = preview(
        load_dataset(DataSpec(corpus=path, reading={"format": "text"}, windows={"window": 1})),
        "dog",
    )
    assert [str(cell) for cell in table.iloc[1]] == ["bark dog bark", "<i>: A < b > dog barked."]
    assert "<i>" not in markup.table(table)


def test_the_command_runs_without_a_gold_standard(tmp_path):
    options = "learn --no-gold --language fr --model particle-filter --particles 5"
    with pytest.raises(SystemExit) as caught:
        main([*options.split(), "--out", str(tmp_path), "--corpus", str(FORMATS / "french.txt")])
    assert not caught.value.code
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["gold"] == {}
    assert "ami" not in summary["models"]["particle-filter"]
    assert "chien" in (tmp_path / "categories.csv").read_text()


@pytest.mark.parametrize(("address", "boxes"), [("localhost", 3), ("0.0.0.0", 0)])
def test_paths_are_offered_only_on_this_computer(monkeypatch, address, boxes):
    monkeypatch.setattr(
        "semcat_core.ui.server.config", Mock(get_option={"server.address": address}.get)
    )
    page = AppTest.from_file(DASHBOARD / "pages" / "9_Data.py", default_timeout=120).run()
    assert not page.exception
    assert sum(box.label.startswith("Path") for box in page.text_input) == boxes


def test_the_command_prints_the_audit_of_the_page(tmp_path, capsys):
    text = write(tmp_path, "t.txt", "It is the dog.\nIt is a cat.\n" * 5)
    gold = write(tmp_path, "g.csv", "Exemplar,Main Category\ndog,pet\ncat,pet\nowl,NA\nox,farm\n")
    with pytest.raises(SystemExit):
        main(f"learn --model whispers --corpus {text} --gold {gold} --out {tmp_path}/o".split())
    printed, data = capsys.readouterr().out, DataSpec(corpus=text, gold=gold)
    assert "40 words of English, UTF-8" in printed
    assert "(word: 'Exemplar'; category: 'Main Category')" in printed
    on_page = warnings(data, load_dataset(data))
    assert [line for line in printed.splitlines() if line.startswith("Warning")] == [
        f"Warning: {line}" for line in on_page
    ]
    for line, fact in zip(on_page, ["'owl'", "(ox)", "100% of the documents"], strict=True):
        assert fact in line


def test_the_time_to_learn_follows_from_timing_a_few_documents(monkeypatch):
    def clock(work, *arguments):  # A step of 100 documents takes 0.01 s, and scoring nothing.
        work(*arguments)
        return 0.01 if arguments else 0.0

    monkeypatch.setattr(timing, "_timed", clock)
    dataset = load_dataset(DataSpec(stimuli=[("dog", "fur"), ("fig", "tree")] * 1500))
    assert timing.seconds_to_learn(RunSpec(learners=["whispers"]), dataset) == pytest.approx(0.3)
    assert [timing.duration(s) for s in (0.3, 23, 200)] == [
        "under 1 s",
        "about 20 s",
        "about 3 min",
    ]
