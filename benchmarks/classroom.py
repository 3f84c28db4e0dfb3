"""A class on one server: ``python -m benchmarks.classroom [--visitors 30] [--heavy]``.

Each visitor has a cookie and a place of their own in the default run, and every third has their
own seed. They arrive within ten seconds, and then act every five: three steps, and then a pause
after playing. In between they fetch frames, as stage/js/feed.js does. Times are by the clock, from
when an action is due until the server has sent all of its answer, so use an idle machine.
"""

import argparse
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed

from benchmarks.tab import Tab
from semcat_core.engine.frames import key_positions
from semcat_core.engine.presets import FIRST_RUN
from tests.browser import driver

ARRIVAL, EVERY = 10, 5  # seconds
PLAYED = 1500  # documents between two pauses
CLOSE_UPS = 12  # documents in one request
HEAVY = {"learners": [{"model": "lda", "categories": 2000}]}

Times = dict[str, list[float]]


class Student:
    """A visitor on the Learn page, whose waits are added to ``times``."""

    def __init__(self, tab: Tab, times: Times) -> None:
        self.tab, self.times = tab, times
        self._serials, self._chunks, self._close_ups = count(1), 0, range(0)
        with self._timed("Open the page", time.monotonic()):
            tab.draw()
            self._fetch(header=True)
        self.position, self.length = (tab.data("player")[key] for key in ("position", "length"))
        self._keys = key_positions(self.length)
        if tab.data("stage")["stored"]:  # A browser gets these frames as a file.
            self._chunks = len(self._keys) - 1

    def work(self, until: float) -> None:
        """Step and play until a time."""
        began = time.monotonic()
        while self._frontier < self.position:
            self._fetch_chunks()
        self.times["Learn up to one's place"].append(time.monotonic() - began)
        for turn in count(1):
            due = time.monotonic() + EVERY
            if due > until:
                return
            while self._frontier < self.length and time.monotonic() < due:
                self._fetch_chunks()
            time.sleep(max(due - time.monotonic(), 0))
            with self._timed("Step" if turn % 4 else "Pause", due):
                self._move(1 if turn % 4 else PLAYED)
            if self.position not in self._close_ups:
                self._close_ups = range(self.position, self.position + CLOSE_UPS)
                with self._timed("Close-ups", time.monotonic()):
                    self._fetch(closeUps=[at for at in self._close_ups if at <= self._frontier])

    @property
    def _frontier(self) -> int:
        return int(self._keys[self._chunks])

    def _move(self, documents: int) -> None:
        self.position = min(self.position + documents, self._frontier)
        report = {"serial": next(self._serials), "position": self.position, "playing": False}
        link = self.tab.data("player")
        self.tab.tell("player", report=report | {"run": link["run"], "jumps": link["jumps"]})
        if self.tab.data("drawn")["position"] != self.position:
            raise RuntimeError("The page was drawn for another document")

    def _fetch_chunks(self) -> None:
        with self._timed("Frames", time.monotonic()):
            self._chunks += len(self._fetch(chunk=self._chunks)["chunks"])

    def _fetch(self, **wanted: object) -> dict[str, Any]:
        request = wanted | {"id": next(self._serials), "film": self.tab.data("feed")["film"]}
        self.tab.tell("feed", request=request)
        return dict(self.tab.data("feed"))

    @contextmanager
    def _timed(self, action: str, since: float) -> Iterator[None]:
        yield
        self.times[action].append(time.monotonic() - since)


def attend(server: str, number: int, visitors: int, seconds: float, times: Times) -> bool:
    """One visitor's lesson. Says whether they saw their own run's title, and nobody else's."""
    until = time.monotonic() + ARRIVAL + seconds
    time.sleep(ARRIVAL * number / visitors)
    spec = FIRST_RUN if number % 3 else FIRST_RUN.changed(seed=number + 1)
    place = 500 + 30_000 * (number * 7 % visitors) // visitors
    with closing(Tab(server, "Learn", spec=json.dumps(spec.brief()), at=place)) as tab:
        Student(tab, times).work(until)
        for title in (f"Title of visitor {number}.", ""):  # Type it, and come back for it.
            with closing(Tab(server, "Runs", tab.visitor)) as runs:
                runs.draw()
                if title:
                    runs.type("Title", title)
                tab.texts |= runs.texts
        seen = [text for text in tab.texts if "Title of visitor" in text]
        return seen == [f"Title of visitor {number}."]


def fit_lda(tab: Tab) -> None:
    """Keep the server busy until the tab is closed."""
    with suppress(ConnectionClosed):
        tab.draw()


def memory(server: psutil.Process) -> int:
    """The resident bytes of the server and its children."""
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def report(times: Times) -> None:
    """Print the waits for each kind of action, and for all together."""
    actions = [wait for name in ("Step", "Pause", "Close-ups", "Frames") for wait in times[name]]
    print(f"{'Seconds':26}{'count':>6}{'median':>8}{'95%':>8}{'slowest':>8}{'in 2 s':>8}")
    for name, waits in [*times.items(), ("All during the lesson", actions)]:
        if waits:
            figures = "".join(f"{each:8.2f}" for each in np.percentile(waits, [50, 95, 100]))
            print(f"{name:26}{len(waits):6}{figures}{np.mean(np.array(waits) <= 2):8.0%}")


def main() -> None:
    """Run the lesson on a server that one visitor has used before."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=180, help="The lesson's length.")
    parser.add_argument("--heavy", action="store_true", help="One more fits 2,000 LDA topics.")
    options = parser.parse_args()
    times: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as home, driver.serve(Path(home)) as server:
        with closing(Tab(server, "Learn", at=1)) as teacher:
            Student(teacher, defaultdict(list)).work(until=0)
        process, peak = psutil.Process(server.pid), 0
        before = sum(process.cpu_times()[:2])
        heavy = Tab(server, "Categories", spec=json.dumps(HEAVY), at=10**9)
        with ThreadPoolExecutor(options.visitors + 1) as pool, closing(heavy):
            if options.heavy:
                pool.submit(fit_lda, heavy)
            lessons = [
                pool.submit(attend, server, number, options.visitors, options.seconds, times)
                for number in range(options.visitors)
            ]
            while wait(lessons, timeout=0.5).not_done:
                peak = max(peak, memory(process))
        apart = sum(lesson.result() for lesson in lessons)
        report(times)
        print(f"Peak memory: {peak / 1e9:.2f} GB")
        print(f"The server's CPU time: {sum(process.cpu_times()[:2]) - before:.0f} s")
        print(f"Saw their own title and no other: {apart} of {options.visitors}")


if __name__ == "__main__":
    main()
