"""The contract of every learner, as a check that explains a failure."""

import inspect
import os
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from semcat_core.corpus.documents import Documents
from semcat_core.errors import first_problem
from semcat_core.learners.base import UNMET, LearnerSettings, Snapshot
from semcat_core.learners.plugins.errors import LearnerError
from semcat_core.learners.plugins.online import OnlineLearner
from semcat_core.learners.plugins.registration import PluginSettings, settings_class
from semcat_core.learners.registry import MODELS, settings_of

_LENGTH, _STOPS, _SEED = 500, (1, 2, 9, 77, 150, 333, 451, 500), 1
_WORDS = (
    "ant bee cat cow dog fox hen owl pig rat",
    "apple cherry fig grape lemon melon peach pear plum quince",
    "bike boat bus car cart ship tram train truck van",
    "axe chisel drill file hammer knife rake saw spade wrench",
)
_UNSEEDED = re.compile(
    r"(?<![\w.])(random|secrets|time|uuid)\.\w+\(|\.random\.\w+\(|default_rng\(\)"
)
_UNORDERED = re.compile(r"\bhash\(|\bid\(|\b(frozen)?set\(")


def check_learner(learner: type[OnlineLearner] | str, **settings: Any) -> str:
    """Hold a learner to the contract that rewind, saved runs and experiments rely on.

    It reads 500 made-up documents several times: with the same seed, in steps of any size, from a
    checkpoint, and in another process. Each time it must come to the same categories.

    Args:
        learner: A class that extends ``OnlineLearner``, or any learner's name.
        settings: Values for its settings, in place of the defaults.

    Returns:
        A sentence that says what was checked.

    Raises:
        InputError: It failed. The message says how, where, and what to change.

    >>> check_learner("greedy", categories=5)
    'greedy keeps the contract: ...'
    """
    chosen, documents = _settings(learner, settings), _made_up_documents()
    stops = (_LENGTH,) if chosen.batch else _STOPS
    generators = _shared_generators()
    expected = _states(chosen, documents, stops)
    if (expected[-1].labels == UNMET).all():
        raise _failure(chosen, "gives no target a category", "Return {word: category}.")
    for context, repeats in ((0, 1), (50, 3)):
        _states(chosen, Documents.from_words([("ant", ["leg"] * context)] * repeats), (repeats,))
    if _shared_generators() != generators:
        advice = "Take unseeded randomness out: use self.rng, not the random or np.random module."
        raise _failure(chosen, "uses a random generator that SemCat cannot seed", advice, _UNSEEDED)
    if at := _first_difference(expected, _states(chosen, documents, stops)):
        raise _failure(
            chosen,
            f"gave two results for one seed, by document {at}",
            "The usual cause is unseeded randomness: take it all from self.rng, and give a library "
            "random_state=int(self.rng.integers(2**31)). Or some state outlives a run: make it "
            "all in start().",
            _UNSEEDED,
        )
    if not chosen.batch:
        _check_rewind(chosen, documents, expected)
    _check_other_process(chosen, documents, expected[-1])
    return (
        f"{chosen.model} keeps the contract: one seed gives one result, in steps of any size, "
        "after a rewind and in another process."
    )


def _check_rewind(
    settings: LearnerSettings, documents: Documents, expected: list[Snapshot]
) -> None:
    if _first_difference(expected[-1:], _states(settings, documents, (_LENGTH,))):
        advice = "Looking at it must not change it: keep its state on self, in plain objects."
        raise _failure(settings, "learns otherwise if it is asked on the way", advice)
    learner = settings.build(documents, _SEED)
    learner.advance(_STOPS[3])
    checkpoint = learner.checkpoint()
    learner.advance(_LENGTH)
    learner.restore(checkpoint)
    for wanted in expected[4:]:
        learner.advance(wanted.position)
        if _first_difference([wanted], [learner.snapshot()]):
            raise _failure(
                settings,
                f"learns otherwise after a rewind, by document {wanted.position}",
                "Keep all its state on self, not in a global variable. A copy of a set may have "
                "another order, so loop over sorted(...).",
                _UNORDERED,
            )


def _check_other_process(settings: LearnerSettings, documents: Documents, wanted: Snapshot) -> None:
    """Workers are other processes, in which Python hashes strings otherwise."""
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    other = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(settings),
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        check=False,
    )
    if other.returncode:
        cause = other.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise _failure(settings, "cannot run in another process", cause)
    if other.stdout.split()[-1].decode() != _written(wanted):
        raise _failure(
            settings,
            "gives another result in another process",
            "The order of a set and the hash() of a string differ between processes. Loop over "
            "sorted(...), and use zlib.crc32(word.encode()) for a hash.",
            _UNORDERED,
        )


def _settings(learner: type[OnlineLearner] | str, values: dict[str, Any]) -> LearnerSettings:
    try:
        if isinstance(learner, str):
            return settings_of(values | {"model": learner})
        for kind in MODELS.values():
            if issubclass(kind, PluginSettings) and kind.learner_class is learner:
                return kind(**values)
        kind = settings_class(learner, getattr(learner, "__name__", "the learner"))
        kind.source_files = None  # Its file would register nothing in another process.
        return kind(**values)
    except ValidationError as error:
        raise LearnerError(first_problem(error)) from error
    except LearnerError:
        raise
    except ValueError as error:
        raise LearnerError(str(error)) from error


def _made_up_documents() -> Documents:
    """Four categories of ten words, whose contexts overlap enough to leave room for chance."""
    rng, stimuli = np.random.default_rng(0), []
    for kind in rng.integers(len(_WORDS), size=_LENGTH):
        sources = np.where(rng.random(6) < 0.55, kind, rng.integers(len(_WORDS), size=6))
        context = [f"{'wxyz'[source]}{rng.integers(12)}" for source in sources]
        stimuli.append((str(rng.choice(_WORDS[kind].split())), context[: rng.integers(7)]))
    return Documents.from_words(stimuli)


def _states(
    settings: LearnerSettings, documents: Documents, stops: tuple[int, ...]
) -> list[Snapshot]:
    learner, states = settings.build(documents, _SEED), []
    for stop in stops:
        learner.advance(stop)
        states.append(learner.snapshot())
    return states


def _first_difference(ours: list[Snapshot], theirs: list[Snapshot]) -> int | None:
    for first, second in zip(ours, theirs, strict=True):
        is_same = np.array_equal(first.labels, second.labels) and (
            first.weights.shape == second.weights.shape
            and np.allclose(first.weights, second.weights)
        )
        if not is_same:
            return first.position
    return None


def _shared_generators() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))  # noqa: NPY002


def _written(snapshot: Snapshot) -> str:
    return ",".join(map(str, snapshot.labels.tolist()))


def _failure(
    settings: LearnerSettings, problem: str, advice: str, suspect: re.Pattern[str] | None = None
) -> LearnerError:
    """The error, with the first line of the learner's class that looks like the cause."""
    message = f"{settings.model} {problem}. {advice}"
    if suspect and isinstance(settings, PluginSettings):
        for _, method in inspect.getmembers(settings.learner_class, inspect.isfunction):
            try:
                lines, first = inspect.getsourcelines(method)
            except OSError:  # It was typed at a prompt.
                continue
            for number, line in enumerate(lines, first):
                if suspect.search(line.partition("#")[0]):
                    place = f"{Path(method.__code__.co_filename).name}, line {number}"
                    return LearnerError(f"{message} Look at {place}: {line.strip()}")
    return LearnerError(message)


if __name__ == "__main__":
    (_final,) = _states(pickle.load(sys.stdin.buffer), _made_up_documents(), (_LENGTH,))
    print(f"\n{_written(_final)}")
