"""A user's ``OnlineLearner`` behind the interface of every learner.

Its state must depend on the position alone, though its methods may change it as they please. So
the calls that it gets are fixed in advance: ``scores`` and ``observe`` for every document, and
``categories`` on a schedule. Whatever else is wanted is asked of a copy.
"""

import copy
import inspect
import logging
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Checkpoint, Decision, Snapshot, Steps
from semcat_core.learners.plugins.errors import LearnerError, describe, place_of
from semcat_core.learners.plugins.numbering import Numbering
from semcat_core.learners.plugins.online import OnlineLearner
from semcat_core.learners.plugins.registration import PluginSettings
from semcat_core.learners.plugins.scores import Scores
from semcat_core.learners.plugins.state import frozen, thawed
from semcat_core.progress import Progress, silent

T = TypeVar("T")

_REFRESH_SHARE = 200  # `categories` is called when 1/200 of the documents so far are new to it
_log = logging.getLogger(__name__)


class PluginLearner:
    """Drives one instance of a registered class through a stream of documents."""

    position: int
    _learner: OnlineLearner
    _numbering: Numbering
    _scores: Scores | None

    def __init__(self, documents: Documents, settings: PluginSettings, seed: int) -> None:
        self.documents, self.settings, self.seed = documents, settings, seed
        self._first_mentions = np.full(len(documents.target_words), len(documents))
        words, firsts = np.unique(documents.targets, return_index=True)
        self._first_mentions[words] = firsts
        self.copy_problem = ""  # why its state cannot be copied, once that has been tried
        self._start()

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        """Read on. The choices and the trace are as of the latest call of ``categories``."""
        chosen = np.empty(stop - self.position, np.int64)
        identities = self._numbering.word_identities
        for row, index in enumerate(range(self.position, stop)):
            self.position, word = index + 1, self.documents.targets[index]
            if self.settings.explains:
                self._scores = self._ask(
                    self._learner, "scores", self._read_scores, *self.documents.words(index)
                )
            self._call(self._learner.observe, *self.documents.words(index))
            if self._is_refresh_due(word):
                self._numbering = self._categories(self._learner)
                if steps is not None:
                    self._report_causes(steps, row, word)
                self._refreshed_at, identities = self.position, self._numbering.word_identities
            chosen[row] = self._numbering.labels[word]
            if trace is not None:
                trace[row] = identities
            if steps is not None and self._scores:
                self._scores.report(self._numbering, steps, row)
        return chosen

    def snapshot(self) -> Snapshot:
        """The categories as they are now. A document is in the one that its target is in."""
        if self.position == 0:
            return Snapshot.blank(self.documents)
        is_fresh = self._refreshed_at == self.position
        learner = self._copy() if self.settings.soft or not is_fresh else self._learner
        numbering = self._numbering if is_fresh else self._categories(learner)
        labels, numbers = numbering.labels.copy(), dict(numbering.numbers)
        met = np.flatnonzero(labels != UNMET)
        cells = {(int(word), int(labels[word])): 1.0 for word in met}
        if self.settings.soft:
            cells = self._ask(
                learner, "memberships", lambda given: self._read_memberships(given, labels, numbers)
            )
        extra = len(numbers) - len(numbering.numbers)  # categories that are no word's main one
        identities = np.append(numbering.identities, numbering.founded + np.arange(extra))
        assignments = labels[self.documents.targets[: self.position]]
        if (assignments == UNMET).any():  # Forgotten words' documents go to an empty category.
            assignments[assignments == UNMET] = len(identities)
            identities = np.append(identities, UNMET)
        weights = np.zeros((len(labels), len(identities)))
        for cell, weight in cells.items():
            weights[cell] = weight
        decision, latest = None, self.position - 1
        if self._scores:
            chosen = int(labels[self.documents.targets[latest]])
            words = self.documents.words(latest)
            decision = self._scores.decision(numbers, len(identities), chosen, *words)
        state = weights, labels, identities, assignments, decision
        return Snapshot(self.documents, self.position, *state)

    def answer(self, heard: Documents) -> Decision | None:
        """The sum of a copy's ``scores`` for the mentions that follow the documents read."""
        learner = self._copy()
        is_fresh = self._refreshed_at == self.position
        numbers = (self._numbering if is_fresh else self._categories(learner)).numbers
        asked = [heard.words(index) for index in range(self.position, len(heard))]
        scores = Scores.summed(
            [self._ask(learner, "scores", self._read_scores, *each) for each in asked]
        )
        width, context = len(self.snapshot().identities), [w for _, words in asked for w in words]
        return scores.answer(numbers, width, asked[0][0], context)

    def checkpoint(self) -> Checkpoint:
        """The position and a copy of the state, which is empty if none can be made."""
        state = self._frozen((self._learner, self._numbering, self._refreshed_at))
        return {"position": np.array(self.position), "state": np.frombuffer(state, np.uint8)}

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go to a checkpoint: through its copy of the state, or else by reading up to it."""
        if len(checkpoint["state"]):
            state = self._call(thawed, checkpoint["state"].tobytes())
            self._learner, self._numbering, self._refreshed_at = state
            self.position, self._scores = int(checkpoint["position"]), None
        else:
            self._start()
            self.advance(int(checkpoint["position"]))

    def _start(self) -> None:
        kind = self.settings.learner_class
        self.position = self._refreshed_at = 0
        self._numbering = Numbering.blank(len(self.documents.target_words))
        self._scores = None
        self._learner = self._call(kind)
        # Each instance gets its own copy of any list, set or dictionary in the class's body.
        for name, value in inspect.getmembers(
            kind, lambda each: isinstance(each, dict | list | set)
        ):
            if not name.startswith("__") and name not in vars(self._learner):
                setattr(self._learner, name, self._call(copy.deepcopy, value))
        for name, value in self.settings.own_settings().items():
            setattr(self._learner, name, copy.deepcopy(value))
        if hasattr(kind, "seed"):
            self._learner.seed = self.settings.seed  # type: ignore[attr-defined]
        self._learner.rng = np.random.default_rng(self.seed)
        self._call(self._learner.start)

    def _is_refresh_due(self, word: int) -> bool:
        gap = self._learner.refresh_every or max(1, self.position // _REFRESH_SHARE)
        is_first = self._first_mentions[word] == self.position - 1
        is_last = self.position == len(self.documents)
        return is_first or is_last or self.position >= self._refreshed_at + gap

    def _report_causes(self, steps: Steps, row: int, word: int) -> None:
        """A plug-in does not say why words move. Only a target's own document is evident."""
        steps.causes[row] = np.iinfo(np.uint8).max  # no Cause, so it is recorded as unknown
        if self._refreshed_at == self.position - 1:
            steps.causes[row, word] = 0

    def _categories(self, learner: OnlineLearner) -> Numbering:
        def read(given: Mapping[str, Hashable]) -> Numbering:
            names = self.documents.target_words
            met = np.flatnonzero(self._first_mentions < self.position).tolist()
            words = [word for word in met if names[word] in given]
            keys = [given[names[word]] for word in words]
            if not words and not isinstance(first := next(iter(given), ""), str):
                raise ValueError(f"its keys must be the words, and one is {first!r}")
            return self._numbering.followed_by(np.array(words, int), keys)

        return self._ask(learner, "categories", read)

    def _read_scores(self, given: Mapping[Hashable, Any]) -> Scores:
        return Scores.of(given, self._learner.log_scores)

    def _read_memberships(
        self, given: Mapping[str, Any], labels: np.ndarray, numbers: dict[Hashable, int]
    ) -> dict[tuple[int, int], float]:
        """The weights by (word, category). Keys that ``numbers`` lacks are added to it."""
        cells, width = {}, int(labels.max()) + 1
        for word in np.flatnonzero(labels != UNMET).tolist():
            own = dict(given.get(self.documents.target_words[word], {}))
            if not all(0 <= weight < np.inf for weight in own.values()):
                raise ValueError("a weight is negative, or not a finite number")
            for key, weight in own.items():
                if weight and key not in numbers:
                    numbers[key], width = width, width + 1
                if weight:
                    cells[word, numbers[key]] = float(weight)
            if not any(own.values()):
                cells[word, int(labels[word])] = 1.0
        return cells

    def _ask(
        self, learner: OnlineLearner, name: str, read: Callable[[Any], T], *arguments: Any
    ) -> T:
        """Call a method that only reports, and ``read`` its answer. It uses up no randomness."""
        method, generator = getattr(learner, name), getattr(learner.rng, "bit_generator", None)
        state = generator and generator.state
        given = self._call(method, *arguments)
        if generator:
            generator.state = state
        try:
            if not isinstance(given, Mapping):
                raise TypeError(f"it must be a dictionary, not {type(given).__name__}")
            return read(given)
        except (TypeError, ValueError, AttributeError) as error:
            problem = f"{place_of(method)}: what {name}() returned cannot be used: {error}"
            raise LearnerError(f"{problem} ({self._where()})") from error

    def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            file = inspect.unwrap(self.settings.learner_class.observe).__code__.co_filename
            raise LearnerError(f"{describe(error, file)} ({self._where()})") from error

    def _where(self) -> str:
        when = f"at document {self.position:,}" if self.position else "at its start"
        return f"{self.settings.model}, {when}"

    def _copy(self) -> OnlineLearner:
        state = self._frozen(self._learner)
        learner: OnlineLearner = self._call(thawed, state) if state else self._learner
        return learner

    def _frozen(self, value: Any) -> bytes:
        try:
            return b"" if self.copy_problem else frozen(value)
        except Exception as error:  # An object's own way of being pickled can raise anything.
            self.copy_problem = str(error) or type(error).__name__
            _log.warning(
                "%s cannot be copied, so it rewinds slowly: %s", self.settings.model, error
            )
            return b""
