"""Fills the caches of a new installation in other processes, while the first page is read.

Nothing depends on it: whatever is missing from a cache is computed when it is needed. Libraries
are imported late, so that each process loads only those of its own task.
"""

import gc
import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from semcat_core.storage import PACKAGE, cache_dir
from semcat_core.version import VERSION

_LATER = ("components", "topics", "other learners")  # Any other task is a default learner's place.
_DELAY = 2  # seconds

_starting = threading.Lock()
_log = logging.getLogger("semcat_core.engine.warm_up")


@cache
def start_soon() -> None:
    """Start once the browser has had time to draw the first page, for which it needs the cores."""
    timer = threading.Timer(_DELAY, start)
    timer.daemon = True
    timer.start()


def start() -> dict[str, subprocess.Popen[bytes]]:
    """Start compiling the kernels in the background, once. Returns the processes, by model."""
    with _starting:
        return _processes()


@cache
def _processes() -> dict[str, subprocess.Popen[bytes]]:
    if not _is_wanted():
        return {}
    from semcat_core.learners.registry import DEFAULT_LEARNERS

    first = {each.model: _spawn(str(place)) for place, each in enumerate(DEFAULT_LEARNERS)}

    def finish() -> None:
        if not any(process.wait() for process in first.values()) and not _spawn(*_LATER).wait():
            with suppress(OSError):
                _done_file().touch()

    threading.Thread(target=finish, daemon=True).start()
    return first


def wait_for(model: str) -> None:
    """Let a model's compilation finish, which is sooner than starting another."""
    if process := start().get(model):
        process.wait()


def _done_file() -> Path:
    return cache_dir() / f"warm-{VERSION}"


def _is_wanted() -> bool:
    return not (_done_file().exists() or os.environ.get("SEMCAT_WARM_UP") == "0")


def _spawn(*tasks: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", __name__, *tasks]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}  # The dashboard keeps a core.
    return subprocess.Popen(command, cwd=PACKAGE.parent, env=environment)


def _warm(task: str) -> None:
    if task == "components":
        from semcat_core.corpus.reading import read_corpus
        from semcat_core.senses.cache import load_features

        load_features(read_corpus())
    elif task == "topics":
        from semcat_core.grammar.cache import load_space

        load_space()
    else:
        from semcat_core.engine.track import compile_kernels
        from semcat_core.learners.registry import DEFAULT_LEARNERS, MODELS

        is_default = task.isdecimal()
        for each in [DEFAULT_LEARNERS[int(task)].model] if is_default else MODELS:
            compile_kernels(MODELS[each].model_validate({}))


def _main(tasks: list[str]) -> int:
    if sys.platform != "win32":
        os.nice(19)  # The page that is being drawn comes first.
    gc.disable()  # Collecting, now and at the exit, would be a quarter of the wait.
    try:
        for task in tasks:
            _warm(task)
    except KeyboardInterrupt:  # Ctrl-C in the server's terminal ends this as well.
        return 1
    except Exception:
        _log.exception("A cache could not be filled in advance, so its first use will be slower")
        return 1
    gc.freeze()
    return 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
