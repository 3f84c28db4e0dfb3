"""Where SemCat's files live, and how they are written."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from semcat_core.errors import InputError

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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that becomes ``path`` only once it is completely written."""
    temporary = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path.name}: cannot be written: {error.strerror or error}") from error
