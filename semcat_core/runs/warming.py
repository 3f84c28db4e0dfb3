"""Fills the caches of a new installation in other processes, while the first page is read.

Nothing depends on it: whatever is missing from a cache is computed when it is needed.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

from semcat_core.corpus.reading import read_corpus
from semcat_core.learners.catalogue import MODELS
from semcat_core.runs.track import compile_kernels
from semcat_core.storage import PACKAGE, cache_dir
from semcat_core.version import VERSION

_FIRST = ("particle-filter", "whispers")  # what the first step needs, a process each
_LATER = ("components", "topics", "concepts")


@cache
def start() -> dict[str, subprocess.Popen[bytes]]:
    """Begin, unless that was done before. Returns the processes that compile, by model."""
    done = cache_dir() / f"warm-{VERSION}"
    if done.exists() or os.environ.get("SEMCAT_WARM_UP") == "0":
        return {}
    first = {model: _spawn(model) for model in _FIRST}

    def finish() -> None:
        if not any(process.wait() for process in first.values()) and not _spawn(*_LATER).wait():
            with suppress(OSError):
                done.touch()

    threading.Thread(target=finish, daemon=True).start()
    return first


def wait_for(model: str) -> None:
    """Let a model's compilation finish, which is sooner than starting another."""
    if process := start().get(model):
        process.wait()


def _spawn(*tasks: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", __name__, *tasks]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}  # The dashboard keeps a core.
    return subprocess.Popen(command, cwd=PACKAGE.parent, env=environment, stderr=subprocess.DEVNULL)


def _warm(task: str) -> None:
    if task == "components":
        from semcat_core.senses.cache import load_features

        load_features(read_corpus())
    elif task == "topics":
        from semcat_core.grammar.cache import load_space

        load_space()
    else:
        compile_kernels(MODELS[task]())


if __name__ == "__main__":
    for name in sys.argv[1:]:
        _warm(name)
