import sys

import pytest

from semcat_core.learners.plugins import loading
from semcat_core.learners.registry import MODELS


@pytest.fixture(autouse=True)
def no_plugin_outlives_its_test(monkeypatch):
    before = dict(MODELS)
    monkeypatch.setattr(loading, "_loaded", {})
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv(loading.ENVIRONMENT, "")
    yield
    MODELS.clear()
    MODELS.update(before)
