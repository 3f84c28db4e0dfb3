"""Collapsed Gibbs sampling for LDA, as a program of its own.

tomotopy holds Python's global lock while it samples, so in the dashboard's process it would stop
every other visitor. Standard input has lines of JSON: the settings, then each document's words.
Standard output gets one byte after each sweep, then the topic of every token as a 16-bit integer.
"""

import json
import os
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np


def untrained_model(settings: dict[str, Any], documents: Iterable[list[str]]) -> Any:
    """tomotopy's model of some documents. ``settings`` has categories, alpha, eta and seed."""
    # Wider vectors may round sums differently, and one seed should give one result everywhere.
    os.environ.setdefault("TOMOTOPY_ISA", "avx2,sse2,none")
    import tomotopy

    model = tomotopy.LDAModel(
        k=settings["categories"],
        alpha=settings["alpha"],
        eta=settings["eta"],
        seed=settings["seed"],
    )
    model.optim_interval = 0  # fixed priors, as in MALLET
    for words in documents:
        model.add_doc(words)
    return model


def _main() -> None:
    lines, output = map(json.loads, sys.stdin.buffer), sys.stdout.buffer
    settings = next(lines)
    model = untrained_model(settings, lines)
    for _ in range(settings["sweeps"]):
        model.train(1, workers=1)  # One thread makes it repeatable.
        output.write(b".")
        output.flush()  # This fails, and so ends the program, if its parent has gone.
    for document in model.docs:
        output.write(np.asarray(document.topics, np.int16).tobytes())


if __name__ == "__main__":
    _main()
