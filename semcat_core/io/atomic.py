"""Writing a file wholly or not at all."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from semcat_core.errors import InputError

_PARTIAL = ".semcat-{}.partial"
_ABANDONED = 600  # seconds without a write, after which a partial file has no writer


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Yield a binary file that replaces ``path`` once the block has ended without an error.

    On Linux the file has no name until it is complete, so a killed process leaves nothing.
    Elsewhere it is a hidden file, which a later write to the folder removes if it was abandoned.
    Missing folders are made. Raises InputError if the file cannot be written.
    """
    partial = path.parent / _PARTIAL.format(uuid.uuid4().hex)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with _open_partial(partial) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
                if not partial.exists():
                    # Only with a directory descriptor does os.link follow the link in /proc.
                    os.link(f"/proc/self/fd/{file.fileno()}", partial, src_dir_fd=file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path.name}: cannot be written: {error.strerror or error}") from error


def write(path: Path, content: bytes | str) -> None:
    """Replace a file with bytes, or with text in UTF-8."""
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def _open_partial(partial: Path) -> BinaryIO:
    if hasattr(os, "O_TMPFILE"):
        with suppress(OSError):  # Network file systems have no unnamed files.
            return os.fdopen(os.open(partial.parent, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b")
    for other in partial.parent.glob(_PARTIAL.format("*")):
        with suppress(FileNotFoundError):  # Its writer has just finished.
            if other.stat().st_mtime < time.time() - _ABANDONED:
                other.unlink()
    return partial.open("w+b")
