"""What every test shares: a private home folder and seeded property tests."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# Kernels are compiled once for all the tests, whatever home folder each of them has.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def semcat_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    os.environ["SEMCAT_HOME"] = str(home)
    os.environ["SEMCAT_WARM_UP"] = "0"
    return home


@pytest.fixture(autouse=True)
def no_plugin_outlives_its_test(monkeypatch):
    from semcat_core.learners.plugins import loading
    from semcat_core.learners.registry import MODELS

    before = dict(MODELS)
    monkeypatch.setattr(loading, "_loaded", {})
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv(loading.ENVIRONMENT, "")
    yield
    MODELS.clear()
    MODELS.update(before)
