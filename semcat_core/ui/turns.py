"""Visitors take turns at learning new documents, so that every other action stays quick.

Python runs one thread at a time. With ten runs learning at once, a page would get an eleventh of
the processor. With one, it gets half, and the ten finish no later.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST = 0.5
"""The seconds after which a turn no longer keeps others waiting, so a slow learner stops nobody."""


class Turns:
    """A queue of threads, in order of arrival."""

    def __init__(self) -> None:
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()
        self._ends = 0.0  # of the present turn, on the monotonic clock

    @contextmanager
    def take(self, patience: float = math.inf) -> Iterator[bool]:
        """Wait for a turn, for at most ``patience`` seconds, and say whether it has come."""
        ticket, give_up = object(), time.monotonic() + patience
        with self._changed:
            if not self._queue:
                self._ends = time.monotonic() + LONGEST
            self._queue.append(ticket)
            while self._is_waiting(ticket) and (now := time.monotonic()) < give_up:
                if now >= self._ends:
                    self._leave(self._queue[0])
                else:
                    self._changed.wait(min(self._ends, give_up) - now)
            has_come = not self._is_waiting(ticket)
        try:
            yield has_come
        finally:
            with self._changed:
                self._leave(ticket)

    def _is_waiting(self, ticket: object) -> bool:
        return ticket in self._queue and self._queue[0] is not ticket

    def _leave(self, ticket: object) -> None:
        if ticket in self._queue:
            if self._queue[0] is ticket:
                self._ends = time.monotonic() + LONGEST
            self._queue.remove(ticket)
            self._changed.notify_all()


learning = Turns()
