"""How long work reports where it is."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the fraction done and a few words on the work. It may raise, which cancels."""


def silent(fraction: float, message: str) -> None:
    """The progress callback that shows nothing."""


def portion(progress: Progress, start: float, stop: float) -> Progress:
    """A callback for one stage, which fills ``start`` to ``stop`` of the whole."""
    return lambda fraction, message: progress(start + fraction * (stop - start), message)
