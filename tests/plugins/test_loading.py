"""Plug-in files: errors, edits, other processes, and runs whose plug-in is gone."""

import pickle
import shutil
import subprocess
import sys

import pytest

from semcat_core import InputError, Run, RunSpec, check_learner, load_plugin
from semcat_core.learners import registry
from semcat_core.learners.plugins.loading import load_plugins
from tests.plugins.learners import write_plugin
from tests.streams import planted_run

OBSERVE, KEY = "self.seen.add(target)", "word[: self.letters]"
HELPER = ("from semcat_core", "from my_helper import key\nfrom semcat_core"), (KEY, "key(word)")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("def start(self)", "def start(self"), "mine.py, line 7: SyntaxError"),
        (
            ("from semcat_core", "import nowhere\nfrom semcat_core"),
            "mine.py, line 1: ModuleNotFound",
        ),
        (('@register("first-letter")', ""), "mine.py: it registers no learner"),
        (('("first-letter")', ""), "mine.py, line 3: register needs the learner's name"),
        (("first-letter", "whispers"), "line 3: 'whispers' is one of SemCat's own"),
        (("def observe", "def observ"), "line 3: FirstLetter needs the method observe"),
        (("letters: int = 1", "batch: int = 1"), "SemCat uses the name 'batch' itself"),
        (("int = 1", "int = 1.5"), "the default of FirstLetter.letters"),
    ],
)
def test_a_file_that_cannot_be_loaded_says_where_and_why(tmp_path, edit, message):
    with pytest.raises(InputError, match=message):
        load_plugin(write_plugin(tmp_path, edit))
    assert "first-letter" not in registry.MODELS


def test_two_files_cannot_register_one_name(tmp_path):
    with pytest.raises(InputError, match=r"a\.py and b\.py both register 'first-letter'"):
        load_plugins([write_plugin(tmp_path, name=name) for name in ("a.py", "b.py")])


def test_an_error_in_learning_names_its_line_and_loses_nothing(tmp_path):
    load_plugin(write_plugin(tmp_path, (OBSERVE, f"{OBSERVE}; 1 / (20 - len(self.seen))")))
    run = planted_run(learners=["first-letter"]).seek(10)
    before = run.categories()
    with pytest.raises(InputError, match=r"mine.py, line 11, in observe: ZeroDiv.*at document \d"):
        run.seek()
    assert run.categories().equals(before)
    assert run.seek(12).position == 12


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([(KEY, "__import__('random').random() > 2")], "random generator that SemCat cannot seed"),
        (
            [
                ("from sem", "import numpy; from sem"),
                (KEY, "numpy.random.default_rng().integers(9)"),
            ],
            "two results for one seed.*unseeded randomness.*mine.py, line 14",
        ),
        ([(KEY, "hash(word) % 5")], "another process.*line 14"),
        ([(KEY, "[word]")], r"line 13: what categories\(\) returned cannot be used: unhashable"),
        ([(OBSERVE, "self.seen.add(context[0])")], "line 11, in observe: IndexError"),
        ([(OBSERVE, "pass")], "gives no target a category"),
    ],
)
def test_the_check_explains_a_failure(tmp_path, edits, message):
    load_plugin(write_plugin(tmp_path, *edits))
    with pytest.raises(InputError, match=message):
        check_learner("first-letter")


def test_an_edit_of_the_file_or_of_its_helper_changes_the_digest_and_the_results(tmp_path):
    seen = []
    for helper, extra in (("w[0]", ""), ("w[1]", ""), ("w[1]", " + word")):
        (tmp_path / "my_helper.py").write_text(f"key = lambda w: {helper}\n")
        load_plugin(write_plugin(tmp_path, *HELPER, ("key(word)", f"key(word){extra}")))
        run = planted_run(learners=["first-letter"]).seek()
        seen.append((run.spec.code_digest, run.scores()["clusters"]))
    digests, clusters = zip(*seen, strict=True)
    assert (len(set(digests)), clusters) == (3, (4, 6, 24))


def test_a_pickled_spec_brings_its_code_to_a_process_without_the_files(tmp_path):
    (folder := tmp_path / "gone").mkdir()
    (folder / "my_helper.py").write_text("key = lambda w: w[1]\n")
    load_plugin(write_plugin(folder, *HELPER))
    spec = RunSpec(learners=["first-letter"])
    sent = pickle.dumps((spec, planted_run().documents))
    shutil.rmtree(folder)
    code = (
        "import pickle, sys; spec, documents = pickle.load(sys.stdin.buffer);"
        "learner = spec.learners[0].build(documents, 0); learner.advance(300);"
        "print(len(set(learner.snapshot().labels)), spec.code_digest)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], input=sent)
    assert printed.decode().split() == ["6", spec.code_digest]


def test_a_saved_run_opens_with_its_results_where_the_plugin_is_missing_or_edited(tmp_path):
    load_plugin(write_plugin(tmp_path))
    run = planted_run(learners=[{"model": "first-letter", "letters": 2}, "whispers"]).seek()
    run.save(tmp_path / "run.semcat")
    assert Run.load(tmp_path / "run.semcat").shared.is_current()
    load_plugin(write_plugin(tmp_path, (KEY, "word[1]")))
    assert not Run.load(tmp_path / "run.semcat").shared.is_current()
    del registry.MODELS["first-letter"]
    Run.load(tmp_path / "run.semcat").save(tmp_path / "again.semcat")
    opened = Run.load(tmp_path / "again.semcat")
    assert opened.categories().equals(run.categories())
    assert opened.timeline().equals(run.timeline())
    assert opened.spec.title("first-letter") == "First letter"
    assert opened.spec.learners[0].own_settings() == {"letters": 2}
    with pytest.raises(InputError, match="--plugin"):
        opened.seek(299).categories()
    assert "first-letter" not in registry.MODELS


def test_an_installed_package_is_found_by_its_entry_point(tmp_path, monkeypatch):
    write_plugin(tmp_path, name="installed_learner.py")
    (about := tmp_path / "installed_learner-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: installed-learner\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[semcat.learners]\nfirst-letter = installed_learner\n")
    monkeypatch.syspath_prepend(tmp_path)
    registry.load_entry_points.cache_clear()
    assert planted_run(learners=["first-letter"]).seek().scores()["ami"] == 1
