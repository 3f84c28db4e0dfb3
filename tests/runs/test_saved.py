import json
import shutil
import zipfile
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest

from semcat_core import DataSpec, InputError, Run, RunSpec
from semcat_core.archive.data import bare_names, excerpt_at
from semcat_core.engine.history import History
from semcat_core.engine.replay import NotReproduced
from semcat_core.figures import documents
from semcat_core.learners.registry import MODELS
from semcat_core.storage import SAMPLES
from semcat_core.version import VERSION
from tests.streams import assert_same_snapshot, planted_run


def saved(run, folder):
    run.save(folder / "run.semcat")
    return Run.load(folder / "run.semcat")


def assert_same_results(first, second, position):
    for label in first.labels:
        assert_same_snapshot(first.snapshot(label, position), second.snapshot(label, position))
        ours, theirs = (run.tracks[label].history for run in (first, second))
        np.testing.assert_array_equal(ours.choices[:position], theirs.choices[:position])
        np.testing.assert_array_equal(*(h.moves_between(0, position) for h in (ours, theirs)))
    pd.testing.assert_frame_equal(
        first.timeline(position), second.timeline(position), check_exact=True
    )


def sample_differently(monkeypatch):
    monkeypatch.setattr(RunSpec, "learner_seed", lambda spec, label: 12345)
    monkeypatch.setattr("semcat_core.engine.shared_run.arrange", lambda documents, *_: documents)


@pytest.mark.parametrize("model", [m for m in MODELS if not MODELS[m].needs_features])
def test_every_model_comes_back_from_the_file_without_learning(model, tmp_path, monkeypatch):
    run = planted_run(120, learners=[model], order="interleaved").seek()
    opened = saved(run, tmp_path)
    monkeypatch.setattr(MODELS[model], "build", None)
    assert_same_results(run, opened, 120)
    for field in fields(run.snapshot()):
        if field.name not in ("documents", "decision"):
            ours, theirs = (getattr(each.snapshot(), field.name) for each in (run, opened))
            np.testing.assert_equal(ours, theirs, field.name)
    if decision := run.snapshot().decision:
        np.testing.assert_equal(vars(decision), vars(opened.snapshot().decision))


@pytest.mark.parametrize("follow_words", [True, False])
@pytest.mark.parametrize("stop", [0, 1, 137, 300])
def test_a_resumed_run_equals_an_uninterrupted_one(spec, tmp_path, stop, follow_words):
    spec = spec.changed(learners=[*spec.learners, {"model": "gibbs", "sweeps": 3}])
    straight = Run(spec).seek()
    resumed = saved(Run(spec, follow_words=follow_words).seek(stop), tmp_path)
    assert resumed.position == stop
    resumed = saved(resumed.seek(max(stop, 200)), tmp_path).seek()
    assert_same_results(straight, resumed, 300)
    assert_same_results(straight, resumed, 41)


def test_the_file_stands_alone_and_names_no_path(tmp_path):
    here, elsewhere = tmp_path / "private-folder", tmp_path / "elsewhere"
    here.mkdir()
    lines = ["The red fox hunts the small hen. A blue boat sails past the grey ship."] * 12
    (here / "story.txt").write_text("\n\n".join(f"{line} Day {n}." for n, line in enumerate(lines)))
    (here / "gold.csv").write_text("word,category\nfox,beast\nhen,beast\nboat,craft\nship,craft\n")
    data = {"corpus": here / "story.txt", "gold": here / "gold.csv", "windows": {"window": 2}}
    run = Run(RunSpec(data=data, learners=["whispers"], order="shuffled")).seek(30)
    run.title, run.names = "Foxes <b>", {"sense:bat:0": "club"}
    run.name_category(int(run.snapshot().labels[0]), "=1+1")
    run.save(elsewhere / "run.semcat", sentences=True)
    shutil.rmtree(here)

    opened = Run.load(elsewhere / "run.semcat")
    assert (opened.title, opened.position) == ("Foxes <b>", 30)
    assert opened.names["sense:bat:0"] == "club"
    assert "=1+1" in set(opened.categories()["name"])
    assert opened.dataset.gold == run.dataset.gold
    sources = [[str(documents.source(each, n)) for n in range(len(run))] for each in (run, opened)]
    assert sources[0] == sources[1]
    assert "story: The red fox hunts the small hen." in sources[1]
    assert_same_results(run.seek(), opened.seek(), len(run))

    with zipfile.ZipFile(elsewhere / "run.semcat") as archive:
        text = archive.read("manifest.json").decode()
        assert all(name.endswith((".npy", ".json")) for name in archive.namelist())
    manifest = json.loads(text)
    assert "private-folder" not in text
    assert (manifest["format"], manifest["semcat"]) == (2, VERSION)
    assert manifest["data"]["corpus"]["hash"] == run.dataset.corpus.content_hash
    assert manifest["spec"]["learners"][0]["neighbours"] == 5  # Defaults are spelt out.


def test_results_show_when_a_later_release_samples_differently(spec, tmp_path, monkeypatch):
    run = Run(spec).seek().seek(200)
    run.save(tmp_path / "run.semcat")
    sample_differently(monkeypatch)
    opened = Run.load(tmp_path / "run.semcat")
    with pytest.raises(NotReproduced, match="75; 150; 200; 225; 300"):
        opened.snapshot(position=199)
    assert opened.shared.replay_problem
    assert opened.shared.showable(190) == 200
    again = saved(opened, tmp_path)
    for position in (75, 150, 200, 225, 300):
        for each in (opened, again):
            assert each.categories(position).equals(run.categories(position))
            assert each.timeline(position).equals(run.timeline(position))


def test_a_run_that_cannot_be_reproduced_is_never_continued(spec, tmp_path, monkeypatch):
    Run(spec).seek(100).save(tmp_path / "run.semcat")
    sample_differently(monkeypatch)
    opened = Run.load(tmp_path / "run.semcat")
    with pytest.raises(NotReproduced):
        opened.seek(101)
    assert opened.position == opened.reached == 100


def test_other_learners_can_read_the_documents_of_a_file(spec, tmp_path):
    opened = saved(Run(spec), tmp_path)
    changes = {"learners": ["whispers"], "order": "blocked", "seed": 4}
    assert_same_results(*(Run(s.changed(**changes)).seek() for s in (spec, opened.spec)), 300)
    narrower = opened.spec.data.model_dump() | {"windows": {"window": 1}}
    with pytest.raises(InputError, match=r"run\.semcat holds documents but not their corpus"):
        Run(opened.spec.changed(data=narrower))


def test_every_setting_of_the_data_and_all_of_the_gold_standard_come_back(tmp_path):
    (tmp_path / "gold.csv").write_text("word,category,typicality\ncat,pet,6.5\ncat,beast,2\n")
    reading = {"language": "en", "format": "chat", "text_column": "text", "wrapped": False}
    reading |= {"speakers": ["MOT"], "by_age": False}
    windows = {"window": 3, "boundary": "sentence", "max_per_target": 9, "min_mentions": 1}
    windows |= {"min_per_million": 0.5, "min_count": 1, "nouns_only": True, "stop_words": ["the"]}
    files = {"corpus": SAMPLES / "formats/story.cha", "targets": SAMPLES / "formats/targets.txt"}
    data = DataSpec(**files, gold=tmp_path / "gold.csv", reading=reading, windows=windows)
    run = Run(RunSpec(data=data))
    opened = saved(run, tmp_path)
    assert opened.dataset.origin == bare_names(data)
    assert opened.dataset.gold == run.dataset.gold
    assert opened.dataset.gold.typicality["cat", "pet"] == 6.5
    for field in fields(run.documents):
        np.testing.assert_equal(*(getattr(each.documents, field.name) for each in (run, opened)))


def test_a_file_can_lose_its_gold_standard_and_gain_another(spec, tmp_path):
    def with_data(run, **changes):
        return Run(run.spec.changed(data=run.spec.data.model_copy(update=changes))).seek()

    opened = saved(Run(spec), tmp_path)
    unscored = saved(with_data(opened, no_gold=True), tmp_path / "other")
    assert "ami" not in unscored.scores()
    assert with_data(unscored, gold=spec.data.gold).scores() == opened.seek().scores()


def test_an_opened_run_keeps_its_own_gold_standard_when_its_corpus_is_loaded(tmp_path):
    corpus = SAMPLES / "formats/story.txt"
    gold = {"cat": "mine", "dog": "mine", "garden": "yours"}  # The sample's has no garden.
    run = Run(RunSpec(data=DataSpec(corpus=corpus, gold=gold, windows={"min_mentions": 1})))
    data = saved(run, tmp_path).spec.data
    assert not data.has_sample_gold
    assert data.corpus is None
    again = Run(RunSpec(data=data.model_dump() | {"corpus": corpus}))
    assert again.dataset.gold == run.dataset.gold
    assert again.documents.digest == run.documents.digest
    assert saved(again, tmp_path / "other").dataset.origin.gold.name == "run.semcat"


def test_sentences_go_into_a_file_only_when_asked_for(tmp_path):
    data = DataSpec(corpus=["Zebulon Fed the cat Today."] * 9, gold={"cat": "animal"})
    run = Run(RunSpec(data=data, learners=["greedy"])).seek()
    for sentences in (True, False):
        run.save(tmp_path / "run.semcat", **({"sentences": True} if sentences else {}))
        with zipfile.ZipFile(tmp_path / "run.semcat") as archive:
            assert (b"Zebulon" in archive.read("manifest.json")) == sentences
        excerpt = excerpt_at(Run.load(tmp_path / "run.semcat").dataset, run.documents.origins[0])
        assert bool(excerpt.forms) == sentences


def test_a_replay_that_only_numbers_the_categories_otherwise_takes_over(tmp_path, monkeypatch):
    run = planted_run(learners=[{"model": "greedy", "categories": 6}]).seek(200)
    run.save(tmp_path / "run.semcat")
    extend = History.extend_traced

    def renumbered(history, choices, targets, trace, steps):
        extend(history, choices, targets, np.where(trace < 0, trace, trace + 1), steps)

    monkeypatch.setattr(History, "extend_traced", renumbered)
    opened = Run.load(tmp_path / "run.semcat").seek(50)
    ours, theirs = (each.tracks["greedy"].history.moves() for each in (run, opened))
    np.testing.assert_array_equal(ours + np.array([0, 0, 1]), theirs)
    assert opened.seek().categories().equals(run.seek().categories())
