"""Results that are slow to compute, kept for all visitors."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from semcat_core.io.memory import MemoryCache
from semcat_core.progress import Progress
from semcat_core.ui.widgets import elements

T = TypeVar("T")


class Memo:
    """A memory cache for pages. Streamlit's own caches would replay the progress bar."""

    def __init__(self, size: int) -> None:
        self._cache = MemoryCache(size)

    def get(self, key: Hashable, make: Callable[[Progress], T]) -> T:
        """A result that depends on ``key`` alone. Making it shows progress and can be cancelled."""
        with elements.work(f"memo-{hash(key):x}") as progress:
            return self._cache.get(key, lambda: make(progress), progress)
