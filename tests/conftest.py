"""What every test shares: a private home folder and seeded property tests."""

import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def semcat_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    os.environ["SEMCAT_HOME"] = str(home)
    os.environ["SEMCAT_WARM_UP"] = "0"
    return home
