"""The memory cache: a bounded number of values, shared by all threads."""

import gc
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from semcat_core.progress import Progress, silent

T = TypeVar("T")

_MISSING: Any = object()
_REPORT_EVERY = 0.2  # seconds between two reports while waiting


class CancellableLock:
    """A re-entrant lock whose waiters report progress, so that they can be cancelled."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    @contextmanager
    def take(self, progress: Progress = silent) -> Iterator[None]:
        """Wait until no other thread is at work, and keep them out meanwhile."""
        while not self._lock.acquire(timeout=_REPORT_EVERY):
            progress(0, "Waiting for another tab, which is doing the same work")
        try:
            yield
        finally:
            self._lock.release()


class MemoryCache:
    """The ``size`` most recently used values, and any others that something else still holds.

    Unlike in ``lru_cache``, the key leaves out how to make a value, and threads that ask for the
    same key wait for one result. With ``large``, dropping a value runs the garbage collector,
    which a few objects that hold much memory would not set off by themselves.

    >>> squares = MemoryCache(2)
    >>> squares.get(3, lambda: 3 * 3)
    9
    """

    def __init__(self, size: int, *, large: bool = False) -> None:
        self._size, self._large = size, large
        self._latest: dict[Hashable, Any] = {}
        self._held: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._making: WeakValueDictionary[Hashable, CancellableLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T], progress: Progress = silent) -> T:
        """The value under a key. ``progress`` is called while another thread is making it."""
        with self._lock:
            making = self._making.setdefault(key, CancellableLock())
        with making.take(progress):
            value = self._latest.get(key, self._held.get(key, _MISSING))
            if is_new := value is _MISSING:
                value = make()
            with self._lock:
                self._latest.pop(key, None)
                self._latest[key] = value
                with suppress(TypeError):  # Tuples, numbers and such cannot be held weakly.
                    self._held[key] = value
                if is_full := len(self._latest) > self._size:
                    del self._latest[next(iter(self._latest))]
        if is_new and is_full and self._large:
            gc.collect()
        return value
