"""Saved runs that are cut short, altered or too large, and saves that do not finish."""

import errno
import io
import json
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat_core import InputError, Run
from semcat_core.archive import container
from semcat_core.archive.saved_run import encode, load
from semcat_core.workspace import run_records
from tests.streams import planted_run

KILLED_HALF_WAY = """
import os, signal, sys
from semcat_core import Run

def half(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    os.kill(os.getpid(), signal.SIGKILL)

run = Run.load(sys.argv[1])
run.title = "new"
os.fsync = half
run.save(sys.argv[1])
"""


@pytest.fixture(scope="module")
def content():
    return encode(planted_run(60, learners=["whispers"]).seek(), 60, "old", {})


def altered(content, name, change):
    """The file with one member changed, or with None left out."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as new:
        for member in old.namelist():
            if member != name:
                new.writestr(member, old.read(member))
            elif change and name.endswith(".json"):
                new.writestr(member, json.dumps(json.loads(old.read(member)) | change))
            elif change:
                with new.open(member, "w") as file:
                    np.save(file, change(np.load(old.open(member))))
    return result.getvalue()


def refusal(content):
    with pytest.raises(InputError) as caught:
        load(Path("mine.semcat"), content=content)
    message = str(caught.value)
    assert message.startswith("mine.semcat: ")
    assert "\n" not in message
    return message


@pytest.mark.parametrize("share", [0, 0.001, 0.3, 0.9, 0.999])
def test_a_truncated_file_is_refused(content, share):
    assert "cut short" in refusal(content[: int(share * len(content))])


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        (
            "manifest.json",
            {"format": 99, "semcat": "9.0", "data": 0},
            "newer SemCat (9.0, format 99)",
        ),
        ("manifest.json", None, "not a saved run"),
        ("manifest.json", {"position": 61}, "the position"),
        ("manifest.json", {"learners": []}, "learners"),
        ("manifest.json", {"title": 3}, "title"),
        ("manifest.json", {"spec": {"seed": -1}}, "seed"),
        ("data/targets.npy", None, "data/targets.npy is missing"),
        ("data/targets.npy", lambda array: array + 50, "data/targets"),
        ("data/targets.npy", lambda array: array.astype(object), "not a saved run"),  # a pickle
        ("data/starts.npy", lambda array: array[::-1], "data/starts"),
        ("data/order.npy", np.zeros_like, "data/order"),
        ("learner0/60/labels.npy", lambda array: array[1:], "labels"),
    ],
)
def test_an_altered_file_is_refused_with_its_cause(content, name, change, cause):
    assert cause in refusal(altered(content, name, change))


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_a_changed_byte_is_refused_or_changes_nothing(content, seed):
    random, damaged = np.random.default_rng(seed), bytearray(content)
    damaged[random.integers(len(content))] ^= 1 << random.integers(8)
    try:
        run = load(Path("mine.semcat"), content=bytes(damaged))
    except InputError as error:
        assert str(error).startswith("mine.semcat: ")
    else:
        assert run.run.categories(60).equals(load(Path(), content=content).run.categories(60))


def test_a_file_that_unpacks_past_the_limit_is_refused(content, monkeypatch):
    monkeypatch.setattr(container, "MAX_UNPACKED", 10_000)
    assert "more than the limit" in refusal(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"^gone\.semcat: cannot be read: No such file"):
        Run.load(tmp_path / "gone.semcat")


def test_paths_in_a_file_are_never_opened(content, store, spec):
    settings = json.loads(spec.changed(learners=["whispers"]).model_dump_json())
    run_id = run_records.add_file(
        store, "x.semcat", altered(content, "manifest.json", {"spec": settings})
    )
    record = store.read(run_id)
    assert str(spec.data.gold.parent) not in record.model_dump_json()
    assert len(run_records.run_of(store, record)) == 60  # The files that it names have 300.


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_save_killed_half_way_leaves_the_old_file(content, tmp_path):
    path = tmp_path / "run.semcat"
    path.write_bytes(content)
    killed = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, path], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert Run.load(path).title == "old"


@pytest.mark.parametrize("room", [0, 1])  # for no file, or for the archive but not its record
def test_a_full_disk_leaves_the_store_as_it_was(store, spec, content, monkeypatch, room):
    def files():
        return {path: path.read_bytes() for path in store.folder.rglob("*") if path.is_file()}

    def fsync(descriptor):
        if next(written, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    run_id = run_records.start(store, spec, 50, {})
    run_records.keep(store, run_id, store.read(run_id), "old")
    before = files()
    monkeypatch.setattr("os.fsync", fsync)
    for action in (
        lambda: run_records.keep(store, run_id, store.read(run_id), "new"),
        lambda: run_records.add_file(store, "other.semcat", content),
    ):
        written = iter(range(room))
        with pytest.raises(InputError, match="cannot be written: No space left on device"):
            action()
        assert files() == before
