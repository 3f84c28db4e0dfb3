"""Fills the caches of a new installation in other processes, while the first page is read.

Nothing depends on it: whatever is missing from a cache is computed when it is needed.
"""

import gc
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from semcat_core.storage import PACKAGE, cache_dir
from semcat_core.version import VERSION

_FIRST = ("particle-filter", "whispers")  # what the first step needs, the slowest first
_LATER = ("components", "topics", "concepts")


def head_start() -> None:
    """Begin the slowest compilation alone, which leaves a core for drawing the first page."""
    if _is_wanted():
        _spawn(_FIRST[0])


@cache
def start() -> dict[str, subprocess.Popen[bytes]]:
    """Begin, unless that was done before. Returns the processes that compile, by model."""
    if not _is_wanted():
        return {}
    first = {model: _spawn(model) for model in _FIRST}

    def finish() -> None:
        if not any(process.wait() for process in first.values()) and not _spawn(*_LATER).wait():
            with suppress(OSError):
                _mark().touch()

    threading.Thread(target=finish, daemon=True).start()
    return first


def wait_for(model: str) -> None:
    """Let a model's compilation finish, which is sooner than starting another."""
    if process := start().get(model):
        process.wait()


def _mark() -> Path:
    return cache_dir() / f"warm-{VERSION}"


def _is_wanted() -> bool:
    return not (_mark().exists() or os.environ.get("SEMCAT_WARM_UP") == "0")


@cache
def _spawn(*tasks: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", __name__, *tasks]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}  # The dashboard keeps a core.
    return subprocess.Popen(command, cwd=PACKAGE.parent, env=environment, stderr=subprocess.DEVNULL)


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
        from semcat_core.learners.registry import MODELS

        compile_kernels(MODELS[task]())


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # The page that is being drawn comes first.
    gc.disable()  # Collecting, now and at the exit, would be a quarter of the wait.
    for name in sys.argv[1:]:
        _warm(name)
    gc.freeze()
