"""A run as a script or a notebook holds it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from semcat_core.api import display
from semcat_core.api.run_figures import RunFigures
from semcat_core.api.run_questions import RunQuestions
from semcat_core.api.side_by_side import SideBySide
from semcat_core.archive import saved_run
from semcat_core.archive.data import load_data
from semcat_core.archive.preparing import inserting, rewriting
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine import acquisition, forks
from semcat_core.engine.names import is_note
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.figures.ask.effects import verdicts
from semcat_core.figures.categories.cards import profiles
from semcat_core.figures.view import View
from semcat_core.io import atomic
from semcat_core.learners.base import Snapshot
from semcat_core.metrics.classes import CRITERION
from semcat_core.progress import Progress, or_notebook_bar

if TYPE_CHECKING:
    from semcat_core.stage.widget import StageWidget


class Run(RunFigures, RunQuestions):
    """Learners that read the same documents, and a position in their learning.

    The state after d documents depends on the spec and d alone, so ``seek`` goes back as freely
    as forwards. Methods that take a ``position`` default to the run's own, and those that take a
    ``label`` default to the first learner.

    Args:
        spec: The data, the learners, the order and the seeds. By default, the paper's two
            learners on the sample.
        dataset: The spec's data, if it has been read already.
        follow_words: False is faster, and keeps no record of when words changed category.
        progress: Called with the fraction done and a message. A notebook shows a bar by default.

    >>> run = Run(RunSpec(order="shuffled")).seek(1000)
    >>> run.categories().columns.tolist()
    ['model', 'word', 'category', 'name', 'features']
    """

    def __init__(
        self,
        spec: RunSpec | None = None,
        *,
        dataset: Dataset | None = None,
        follow_words: bool = True,
        progress: Progress | None = None,
    ) -> None:
        spec = spec.changed() if spec else RunSpec()  # A plug-in may have been defined again.
        with or_notebook_bar(progress) as report:
            dataset = dataset or load_data(spec.data, report)
        self.shared = SharedRun(spec, dataset, follow_words=follow_words)
        self.position = 0  # how many documents have been read
        self.title = ""
        self.names: Mapping[str, str] = {}  # the user's, which ``save`` and ``load`` keep

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """A saved run, at the position where it was saved. It needs no corpus and no plug-in."""
        saved, run = saved_run.load(Path(path)), cls.__new__(cls)
        run.shared, run.position = saved.run, saved.position
        run.title, run.names = saved.title, saved.names
        return run

    def save(self, path: Path | str, *, sentences: bool = False) -> None:
        """Write the documents, results, position, title and names as one ``.semcat`` file.

        With ``sentences``, the file also holds the corpus's sentence around each document.
        """
        state = self.shared, self.position, self.title, self.names
        atomic.write(Path(path), saved_run.encode(*state, sentences=sentences))

    def seek(self, position: int | None = None, progress: Progress | None = None) -> Self:
        """Go to the state after this many documents, forwards or back; by default, to the end."""
        position = self.shared.checked(len(self) if position is None else position)
        with or_notebook_bar(progress) as report:
            self.shared.reach(position, report)
        self.position = position
        return self

    def seek_time(self, time: float, progress: Progress | None = None) -> Self:
        """Go to where all the text up to a time has been read, such as an age of 24 months."""
        if self.shared.clock is None:
            raise InputError("the run has no times: its corpus needs age_months or a time column")
        return self.seek(self.shared.clock.position(time), progress)

    def categories(self, position: int | None = None) -> pd.DataFrame:
        """One row for each learner and each word that it has met.

        The columns are ``model`` (the learner's label), ``word``, ``category`` (the number of
        the word's hard category), and that category's ``name`` and top ``features``.
        """
        view = self.view(position)
        table = self.shared.categories(view.position)
        found = {
            (label, profile.category.number): profile
            for label in self.labels
            for profile in profiles(view, label)
        }
        own = [found[key] for key in zip(table["model"], table["category"], strict=True)]
        return table.assign(
            name=[profile.category.name for profile in own],
            features=[", ".join(profile.features) for profile in own],
        )

    def name_category(self, number: int, name: str, label: str | None = None) -> None:
        """Name a category. The name stays with its words, at any position. "" removes it."""
        label = label or self.labels[0]
        placement = self.view().placement(label)
        if number not in placement.anchors:
            raise InputError(f"{label} has no category {number} at document {self.position:,}")
        names = {**self.names, **placement.naming(number, name.strip())}
        self.names = {key: text for key, text in names.items() if text}

    def timeline(self, position: int | None = None) -> pd.DataFrame:
        """Each learner's ``scores`` at about 120 evaluation points, up to the position."""
        return self.shared.timeline(self._or_own(position))

    def classes(self, position: int | None = None) -> pd.DataFrame:
        """The table of classes.csv: each gold class's F1 and chance level, up to the position."""
        with or_notebook_bar(None) as progress:
            return acquisition.class_curves(self.shared, self._or_own(position), progress)

    def acquisition(self, criterion: float = CRITERION) -> pd.DataFrame:
        """When each learner acquires each gold class in the whole run. Never is an empty cell."""
        return acquisition.acquired_classes(self.shared, self.classes(len(self)), criterion)

    def scores(self, label: str | None = None, position: int | None = None) -> dict[str, float]:
        """A learner's cluster statistics, scores with chance levels, and diagnostics."""
        return self.shared.scores(label, self._or_own(position))

    def snapshot(self, label: str | None = None, position: int | None = None) -> Snapshot:
        """What a learner believes, as arrays."""
        return self.shared.snapshot(label, self._or_own(position))

    def fork(
        self,
        *,
        drop: Iterable[int] = (),
        drop_words: Iterable[str] = (),
        rewrite: Mapping[int, str] | None = None,
        insert: Iterable[tuple[int, str, str]] = (),
        move: Mapping[int, int] | None = None,
        force: Mapping[int, str | None] | None = None,
    ) -> Self:
        """A run with another past, at the same position. This one stays as it is.

        Documents are counted from 1, as they are in this run. The others keep their random
        numbers, so the two runs are identical up to the first edit. ``edits`` lists the changes,
        and ``effect`` sets them beside the noise of seeds.

        Args:
            drop: Documents to leave out.
            drop_words: Targets whose documents are all left out.
            rewrite: A new text for each of some documents, which must mention its target.
            insert: Triples of (the document to follow or 0, a word, a text that mentions it).
            move: The new place of each of some documents.
            force: For each of some documents, a word whose category it must join, or None for a
                new category. It binds the learners that ``can_be_forced``.

        >>> run = Run(RunSpec(data={"windows": {"max_per_target": 2}}))
        >>> len(run) - len(run.fork(drop=[17, 230]))
        2
        """
        edits: list[dict[str, Any]] = [
            {"kind": "force", "document": at, "beside": word} for at, word in (force or {}).items()
        ]
        edits += [rewriting(self.shared, at, text) for at, text in (rewrite or {}).items()]
        edits += [
            each for given in reversed(list(insert)) for each in inserting(self.shared, *given)
        ]
        edits += [{"kind": "move", "document": at, "to": to} for at, to in (move or {}).items()]
        if numbers := list(drop):
            edits.append({"kind": "drop", "documents": numbers})
        words = [drop_words] if isinstance(drop_words, str) else drop_words
        edits += [{"kind": "drop-word", "word": word} for word in words]
        fork = type(self)(forks.forked(self.shared, edits), dataset=self.dataset)
        fork.position = len(fork) if self.position == len(self) else min(self.position, len(fork))
        fork.names = {key: text for key, text in self.names.items() if not is_note(key)}
        return fork

    def effect(self, seeds: int = forks.SEEDS) -> pd.DataFrame:
        """For a fork: did its edits change the final categories more than another seed does?

        The fork and its original are both learned under each seed. There is a row for each
        learner, with agreements as AMI, a ``p`` and a ``verdict``.
        """
        with or_notebook_bar(None) as progress:
            table = forks.effect(self.shared, seeds, progress)
        return table.assign(verdict=verdicts(table))

    def beside(
        self, other: "Run | int", label: str | None = None, other_label: str | None = None
    ) -> SideBySide:
        """One learner beside one of another run, or of this run at another position."""
        second = other.view() if isinstance(other, Run) else self.view(other)
        label = label or self.labels[0]
        default = label if label in second.run.labels else second.run.labels[0]
        return SideBySide(self.view(), label, second, other_label or default)

    def show(self, *, sentences: bool = False) -> "StageWidget":
        """The stage in a notebook, paused at the run's position. It learns to the end first.

        The notebook then holds each document's content words, and with ``sentences`` its sentence.
        """
        from semcat_core.stage.widget import StageWidget  # IPython would slow every script.

        with or_notebook_bar(None) as progress:
            return StageWidget(self.view(), self._heading, sentences=sentences, progress=progress)

    def report(self, path: Path | str, *, note: str = "", sentences: bool = False) -> None:
        """Write one HTML file that plays the whole run offline, and opens at the run's position."""
        from semcat_core.stage.report import report

        with or_notebook_bar(None) as progress:
            page = report(
                self.view(), self._heading, None, note, sentences=sentences, progress=progress
            )
        atomic.write(Path(path), page.encode())

    @property
    def _heading(self) -> str:
        return self.title or f"Categories learned from {self.spec.data.name}"

    def view(self, position: int | None = None) -> View:
        """The run at a position with the user's names, which figures are drawn from."""
        return View(self.shared, self.shared.checked(self._or_own(position)), self.names)

    @property
    def spec(self) -> RunSpec:
        """The settings."""
        return self.shared.spec

    @property
    def labels(self) -> tuple[str, ...]:
        """The learners' labels."""
        return self.shared.labels

    @property
    def documents(self) -> Documents:
        """The documents, in the order of reading."""
        return self.shared.documents

    @property
    def dataset(self) -> Dataset:
        """The documents in the corpus's order, with the corpus and the gold standard."""
        return self.shared.dataset

    def __len__(self) -> int:
        return len(self.shared)

    def __repr__(self) -> str:
        return f"<Run of {', '.join(self.labels)} at document {self.position:,} of {len(self):,}>"

    def _repr_html_(self) -> str:
        return display.run_html(self.view(self.shared.showable(self.position)), self.title)

    def __getattr__(self, name: str) -> Any:
        """Whatever else the shared run offers, such as ``tracks`` and ``scorer``."""
        if name.startswith("_") or name == "shared":
            raise AttributeError(f"a Run has no attribute {name!r}")
        return getattr(self.shared, name)

    def _or_own(self, position: int | None) -> int:
        return self.position if position is None else position
