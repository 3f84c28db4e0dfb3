"""How long work reports where it is."""

import html
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Progress = Callable[[float, str], None]
"""Called with the fraction done and a few words on the work. It may raise, which cancels."""

_REDRAW = 0.25  # seconds before a notebook's bar appears, and between two updates


def silent(fraction: float, message: str) -> None:
    """The progress callback that shows nothing."""


def portion(progress: Progress, start: float, stop: float) -> Progress:
    """A callback for one stage, which fills ``start`` to ``stop`` of the whole."""
    return lambda fraction, message: progress(start + fraction * (stop - start), message)


@contextmanager
def or_notebook_bar(progress: Progress | None) -> Iterator[Progress]:
    """The callback that was given. Without one, a bar in a Jupyter kernel and silence elsewhere."""
    if progress or "ipykernel" not in sys.modules:
        yield progress or silent
        return
    bar = _NotebookBar()
    try:
        yield bar
    except BaseException:
        bar.close(0, "Stopped")
        raise
    bar.close(1, "Done")


class _NotebookBar:
    def __init__(self) -> None:
        self._began = self._drawn = time.monotonic()
        self._handle: Any = None

    def __call__(self, fraction: float, message: str) -> None:
        if time.monotonic() - self._drawn >= _REDRAW:
            self._draw(fraction, message)

    def close(self, fraction: float, outcome: str) -> None:
        if self._handle:
            self._draw(fraction, f"{outcome} after {time.monotonic() - self._began:.1f} s")

    def _draw(self, fraction: float, message: str) -> None:
        from IPython.display import display

        bar = f'<progress value="{fraction:.3f}"></progress> {html.escape(message)}'
        content = {"text/html": bar, "text/plain": f"{fraction:.0%} {message}"}
        if self._handle:
            self._handle.update(content, raw=True)
        else:
            self._handle = display(content, raw=True, display_id=True)
        self._drawn = time.monotonic()
