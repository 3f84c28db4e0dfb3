"""Where SemCat's files live."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
_IN_CHECKOUT = (PACKAGE.parent / "sample_data").is_dir() and (PACKAGE.parent / "app.py").is_file()

DASHBOARD = PACKAGE.parent if _IN_CHECKOUT else PACKAGE / "dashboard"
"""The folder of app.py, the pages and the samples. A wheel keeps it inside the package."""

SAMPLES = DASHBOARD / "sample_data"


def cache_dir() -> Path:
    """The folder of results that can be computed again. It is safe to delete."""
    home = os.environ.get("SEMCAT_HOME")
    return Path(home) / "cache" if home else platformdirs.user_cache_path("semcat")


def data_dir() -> Path:
    """The folder of users' runs, names and uploads."""
    home = os.environ.get("SEMCAT_HOME")
    return Path(home) / "data" if home else platformdirs.user_data_path("semcat")
