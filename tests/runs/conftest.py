import uuid

import pytest

from semcat_core.engine.spec import RunSpec
from semcat_core.workspace.store import Store
from tests.streams import planted_files

LEARNERS = [{"model": "particle-filter", "particles": 20, "categories": 8}, "whispers"]


@pytest.fixture
def store():
    return Store(uuid.uuid4().hex)


@pytest.fixture
def spec(tmp_path):
    """A small run on files of the test's own."""
    return RunSpec(data=planted_files(tmp_path), learners=LEARNERS, order="shuffled")
