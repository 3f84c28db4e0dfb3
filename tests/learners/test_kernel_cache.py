"""Compiled kernels are kept in the cache folder, and a bad cache costs only a compilation."""

import errno
import os

import pytest
from numba.core import caching

from semcat_core.learners import kernel_cache
from semcat_core.learners.compiling import kernel


def double(number):
    return 2 * number


def is_from_the_cache():
    compiled = kernel(double)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.mark.parametrize("kept", [0, 0.5])
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_an_empty_or_cut_file_is_replaced(home, suffix, kept):
    assert not is_from_the_cache() and is_from_the_cache()
    (file,) = home.rglob(f"*.{suffix}")
    os.truncate(file, int(file.stat().st_size * kept))
    assert not is_from_the_cache() and is_from_the_cache()


def test_a_cache_folder_that_cannot_be_made(home):
    home.write_text("a file is in its way")
    assert not is_from_the_cache() and not is_from_the_cache()


def test_a_full_disk(monkeypatch, caplog):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
    assert not is_from_the_cache()
    assert "No space left" in caplog.text


def test_a_change_to_what_a_kernel_imports_changes_its_key(tmp_path, monkeypatch):
    (folder := tmp_path / "semcat_core" / "learners").mkdir(parents=True)
    (folder / "outer.py").write_text("from semcat_core.learners.inner import factor\n")
    monkeypatch.setattr(kernel_cache, "PACKAGE", folder.parent)
    digests = set()
    for factor in (2, 3):
        (folder / "inner.py").write_text(f"factor = {factor}\n")
        digests.add(kernel_cache.source_digest.__wrapped__("semcat_core.learners.outer"))
    assert len(digests) == 2
