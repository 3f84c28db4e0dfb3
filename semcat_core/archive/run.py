"""The former home of ``saved_run``."""

from typing import Any

from semcat_core.archive import saved_run
from semcat_core.archive.saved_run import encode
from semcat_core.engine.run import Run
from semcat_core.io.atomic import write

__all__ = ["SavedRun", "encode", "load", "showable", "write"]


class SavedRun(Run):
    """A shared run with what its file held."""

    def __init__(self, saved: saved_run.SavedRun, spec: Any, dataset: Any) -> None:
        super().__init__(spec, dataset=dataset, stored=saved.run.stored)
        self.saved, self.position, self.title = saved, saved.position, saved.title
        self.names = saved.names

    @property
    def differs(self) -> bool:
        return bool(self.replay_problem)

    def with_data(self, spec: Any, dataset: Any) -> "SavedRun":
        return SavedRun(self.saved, spec, dataset)


def load(*arguments: Any) -> SavedRun:
    saved = saved_run.load(*arguments)
    return SavedRun(saved, saved.run.spec, saved.run.dataset)


def showable(run: Any, *arguments: Any) -> int:
    return run.showable(*arguments)
