"""The data that a visitor is putting together. No run changes until they choose to use it.

It is kept in the visitor's store, so that a reload loses no upload.
"""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from semcat_core.corpus.dataset import LIST_FIELDS, TOY, DataSpec, ListName
from semcat_core.corpus.reading import ReadingOptions
from semcat_core.corpus.windows import WindowOptions
from semcat_core.engine.child_speech import DEMO, is_demo
from semcat_core.engine.orders import possible_orders
from semcat_core.engine.presets import PRESETS, RATIONAL
from semcat_core.errors import InputError, first_problem
from semcat_core.learners.registry import DEFAULT_LEARNERS
from semcat_core.ui import session
from semcat_core.ui.widgets import elements
from semcat_core.workspace import run_cache
from semcat_core.workspace.record import Item

PARTS = {
    "corpus": ("corpus", "stimuli", "features", "saved_run", "reading"),
    "gold": ("gold", "no_gold", "most_typical", *LIST_FIELDS["gold"].values()),
    "targets": ("targets", *LIST_FIELDS["targets"].values()),
    "settings": ("windows",),
}
"""The fields of the data that are discarded together."""

_log = logging.getLogger(__name__)


class Draft(Item):
    """Changes to the data of a run."""

    NAME = "draft"

    base: DataSpec = DataSpec()  # the run's data when the changes were made
    data: DataSpec = DataSpec()

    def over(self, base: DataSpec) -> DataSpec:
        """The changed data, if the changes were made to this; or else this."""
        return self.data if self.base == base else base

    def uses(self) -> Iterator[Path]:
        """Only its own files, so that deleting the run deletes the run's."""
        return iter(set(self.data.files.values()) - set(self.base.files.values()))


def current() -> DataSpec:
    """The open run's data with the visitor's changes."""
    base = session.spec().data
    try:
        return session.store().get(Draft).over(base)
    except InputError as error:  # The next change sets it aside.
        _log.warning("The draft cannot be read: %s", error)
        return base


@session.complaining()
def change(**changes: Any) -> None:
    """Replace some fields of the draft."""
    base = session.spec().data

    def changed(draft: Draft) -> Draft:
        try:
            return Draft(base=base, data=DataSpec.model_validate(dict(draft.over(base)) | changes))
        except ValidationError as error:
            raise InputError(first_problem(error)) from error

    session.store().change(Draft, changed)
    elements.cancelled("draft").clear()


def change_reading(**changes: Any) -> None:
    """Replace some of the draft's settings for reading files."""
    change(reading=dict(current().reading) | changes)


def change_windows(**changes: Any) -> None:
    """Replace some of the draft's settings for cutting documents."""
    change(windows=dict(current().windows) | changes)


def set_corpus(path: Path | None, kind: str = "corpus") -> None:
    """Choose the corpus, stimuli or features (the ``kind``), or with None the sample.

    What was said about the last one's format and language is forgotten. A saved run keeps its
    settings, gold standard and targets, so that its own corpus gives its own documents.
    """
    data = current()
    if data.gold in (TOY.gold, DEMO.gold):
        set_list("gold", None)
    if is_demo(data):
        change(windows=WindowOptions())
    saved_run = data.saved_run if path else None
    change(
        **dict.fromkeys(("corpus", "stimuli", "features")) | {kind: path},
        saved_run=saved_run,
        reading=session.spec().data.reading if saved_run else ReadingOptions(),
    )


def set_list(which: ListName, path: Path | None, **more: Any) -> None:
    """Choose the gold standard or the targets. The last one's columns are forgotten."""
    change(**{name: getattr(DataSpec(), name) for name in PARTS[which]} | {which: path} | more)


def changed_parts(data: DataSpec) -> list[str]:
    """The ``PARTS`` in which some data differs from the open run's."""
    base = session.spec().data
    return [
        part
        for part, names in PARTS.items()
        if any(getattr(data, n) != getattr(base, n) for n in names)
    ]


def discard(*parts: str) -> None:
    """Take these ``PARTS`` from the open run's data again, and keep the other changes."""
    base, data = session.spec().data, current()
    if "corpus" in parts and base.gold == TOY.gold and not (data.gold or data.no_gold):
        parts = (*parts, "gold")  # It left with the toy stimuli, so it returns with them.
    change(**{name: getattr(base, name) for part in parts for name in PARTS[part]})


def use(data: DataSpec, **changes: Any) -> None:
    """Start a run on this data, with the same learners. Bad data changes nothing.

    A new corpus that is dated is read in order of time. A table of features is read in its own
    order, by the rational model.
    """
    spec = session.spec()
    dataset = run_cache.dataset_of(data)
    if changes.get("order", spec.order) not in possible_orders(dataset.documents, dataset.gold):
        changes["order"] = "shuffled"
    elif dataset.documents.times is not None and data.corpus != spec.data.corpus:
        changes.setdefault("order", "chronological")
    if data.features and not spec.data.features:
        changes |= {"order": "corpus", "learners": PRESETS[RATIONAL].learners}
    elif not data.features and any(learner.needs_features for learner in spec.learners):
        changes["learners"] = DEFAULT_LEARNERS
    session.start(spec.unforked().changed(data=data, **changes))
    session.store().change(Draft, lambda draft: Draft() if draft.data == data else draft)
