"""The former home of ``Run``. Use ``engine.shared_run.SharedRun`` or ``semcat_core.Run``."""

from typing import Any

from semcat_core.engine.shared_run import SharedRun


class Run(SharedRun):
    """A shared run with a position."""

    def __init__(self, spec: Any = None, *, dataset: Any = None, **options: Any) -> None:
        from semcat_core.archive.data import load_data
        from semcat_core.engine.spec import RunSpec

        spec = spec or RunSpec()
        options.pop("progress", None)
        super().__init__(spec, dataset or load_data(spec.data), **options)
        self.position = 0

    def seek(self, position: Any = None, progress: Any = lambda *_: None) -> Any:
        self.position = self.checked(len(self) if position is None else position)
        self.reach(self.position, progress)
        return self

    def _at(self, position: Any) -> int:
        return self.position if position is None else position

    def snapshot(self, label: Any = None, position: Any = None) -> Any:
        return super().snapshot(label, self._at(position))

    def scores(self, label: Any = None, position: Any = None) -> Any:
        return super().scores(label, self._at(position))

    def timeline(self, position: Any = None) -> Any:
        return super().timeline(self._at(position))

    def categories(self, position: Any = None) -> Any:
        return super().categories(self._at(position))
