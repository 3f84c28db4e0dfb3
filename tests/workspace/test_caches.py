import gc
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from semcat_core.errors import InputError
from semcat_core.io import atomic, cache
from semcat_core.io.memory import MemoryCache

NUMBERS = cache.DiskCache[int](
    "number", ("version.py",), lambda n, file: file.write(b"%d" % n), lambda file: int(file.read())
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path))


def test_an_entry_is_keyed_by_its_source_its_inputs_and_its_code():
    assert NUMBERS.get("text", "a", lambda: 1) == NUMBERS.get("text", "a", lambda: 2) == 1
    assert NUMBERS.read("text", "b") is NUMBERS.read("other text", "a") is None
    assert replace(NUMBERS, code=("errors.py",)).read("text", "a") is None


def test_a_damaged_entry_is_computed_again():
    NUMBERS.write("text", "a", 1)
    NUMBERS.path("text", "a").write_bytes(b"")
    assert NUMBERS.get("text", "a", lambda: 2) == NUMBERS.read("text", "a") == 2


def test_the_entries_used_longest_ago_make_room(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3 * 4100)
    for number, key in enumerate("abc"):
        NUMBERS.write(key, "", number)
        os.utime(NUMBERS.path(key, ""), (number, number))
    NUMBERS.read("a", "")
    NUMBERS.write("d", "", 3)
    assert [NUMBERS.read(key, "") for key in "abcd"] == [0, None, 2, 3]


def test_entries_go_with_their_upload(tmp_path):
    upload = tmp_path / "data" / "child.cha"
    cache.note_origin(upload, "its text")
    NUMBERS.write("its text", "", 1)
    NUMBERS.write("other text", "", 2)
    cache.forget([upload])
    assert (NUMBERS.read("its text", ""), NUMBERS.read("other text", "")) == (None, 2)


def test_a_hit_collects_no_garbage(monkeypatch):
    memory, collections = MemoryCache(2, large=True), []
    held = [memory.get(key, set) for key in range(5)]
    monkeypatch.setattr(gc, "collect", lambda: collections.append(1))
    assert all(memory.get(key, set) is held[key] for key in range(5))
    assert not collections
    memory.get(5, set)
    assert collections == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has unnamed files.")
def test_a_killed_write_leaves_the_old_file_and_no_other(tmp_path):
    atomic.write(tmp_path / "kept", "old")
    code = (
        "import os, pathlib, sys; from semcat_core.io import atomic\n"
        "with atomic.writing(pathlib.Path(sys.argv[1])) as file:\n"
        "    file.write(b'new'); file.flush(); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "kept"]).returncode == -9
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept": "old"}


def test_without_unnamed_files_the_next_write_clears_up(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    abandoned = tmp_path / ".semcat-1.partial"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    atomic.write(tmp_path / "kept", "old")
    with pytest.raises(InputError, match="kept: cannot be written"):  # noqa: SIM117
        with atomic.writing(tmp_path / "kept"):
            raise OSError(28, "No space left on device")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept": "old"}
