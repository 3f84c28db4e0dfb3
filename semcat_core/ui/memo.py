"""Results that are slow to compute, kept for all visitors."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from semcat_core.progress import Progress
from semcat_core.ui.widgets import elements
from semcat_core.workspace.run_cache import Recent

T = TypeVar("T")


@dataclass(eq=False)
class _Box:
    """Lets ``Recent`` hold any value weakly."""

    value: Any


class Memo:
    """The latest few results. Streamlit's own caches would replay the progress bar."""

    def __init__(self, size: int) -> None:
        self._recent: Recent[_Box] = Recent(size, are_large=False)

    def get(self, key: Hashable, make: Callable[[Progress], T]) -> T:
        """A result that depends on ``key`` alone. Making it shows progress and can be cancelled."""
        with elements.work(f"memo-{hash(key):x}") as progress:
            return self._recent.get(key, lambda: _Box(make(progress)), progress).value
