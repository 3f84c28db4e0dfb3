"""A lock for work that several tabs may ask for at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from semcat_core.progress import Progress, silent

_GLANCE = 0.2  # seconds between two reports while waiting


class CancellableLock:
    """A re-entrant lock whose waiters report progress, so that they can be cancelled."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    @contextmanager
    def take(self, progress: Progress = silent) -> Iterator[None]:
        """Wait until no other thread is at work, and keep them out meanwhile."""
        while not self._lock.acquire(timeout=_GLANCE):
            progress(0, "Waiting for another tab, which is doing the same work")
        try:
            yield
        finally:
            self._lock.release()
