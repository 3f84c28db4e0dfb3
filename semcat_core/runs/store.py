"""A visitor's folder: their runs, where they were in each, the names they gave, their uploads."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel

from semcat_core.errors import InputError
from semcat_core.runs.spec import RunSpec
from semcat_core.storage import data_dir, replacing

_ID = re.compile(r"[0-9a-f]{12,32}")


class Record(BaseModel):
    """What is remembered of a run. Its results follow from the spec."""

    spec: RunSpec
    position: int = 0
    names: dict[str, str] = {}


def is_id(text: str) -> bool:
    """Whether text can be a visitor's or a run's id, and so safely a file's name."""
    return _ID.fullmatch(text) is not None


class Store:
    """The files of one visitor."""

    def __init__(self, visitor: str) -> None:
        if not is_id(visitor):
            raise InputError("that is not a visitor's id")
        self.folder = data_dir() / "visitors" / visitor

    def read(self, run_id: str) -> Record | None:
        """The record of a run, if the visitor has it."""
        path = self.folder / "runs" / f"{run_id}.json"
        if not (is_id(run_id) and path.exists()):
            return None
        return Record.model_validate_json(path.read_bytes())

    def write(self, run_id: str, record: Record) -> None:
        """Remember a run."""
        with replacing(self.folder / "runs" / f"{run_id}.json") as temporary:
            temporary.write_text(record.model_dump_json(), encoding="utf-8")

    def latest(self) -> str | None:
        """The id of the run that was last used."""
        paths = self.folder.glob("runs/[!.]*.json")
        path = max(paths, key=lambda path: path.stat().st_mtime_ns, default=None)
        return path.stem if path else None

    def keep_upload(self, files: Mapping[str, bytes]) -> Path:
        """Store files by their content, and return the file, or the folder of several."""
        digest = hashlib.sha256()
        for name, content in sorted(files.items()):
            digest.update(name.encode() + hashlib.sha256(content).digest())
        folder = self.folder / "uploads" / digest.hexdigest()[:24] / "uploaded files"
        for name, content in files.items():
            path = folder / (PureWindowsPath(name).name.strip(".") or "upload")
            if not path.exists():
                with replacing(path) as temporary:
                    temporary.write_bytes(content)
        return path if len(files) == 1 else folder
