"""Bringing a visitor's folder from format 1 to format 2.

Each file is converted by itself and replaced atomically, so an interrupted migration carries on
the next time. Names need their run to find their words, which ``old_names`` does later.

| Format 1 | Format 2 |
|---|---|
| ``runs/ID.json``, with names by category identity | ``runs/ID.json``, and ``names/LIST.json`` |
| ``draft.json``, ``grammar.json`` | ``items/draft.json``, ``items/grammar.json`` |
| ``PURPOSE.txt``, which holds an upload's path | an entry in ``items/files.json`` |
| ``experiments/ID/`` | the same, with ``uses.json`` |
"""

import hashlib
import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semcat_core.engine.names import is_note
from semcat_core.workspace.folder import USES_FILE, Folder
from semcat_core.workspace.record import KeptFiles

_FILE_FIELDS = ("corpus", "stimuli", "gold", "targets")

_log = logging.getLogger(__name__)


def migrate(store: Folder) -> None:
    """Convert whatever is still in format 1. What cannot be read or written is left as it is."""
    with _left_on_failure(store.folder), store.locked():
        for pattern, convert in _CONVERSIONS.items():
            for path in store.folder.glob(pattern):
                with _left_on_failure(path):
                    convert(store, path)


def _record(store: Folder, path: Path) -> None:
    old, before = json.loads(path.read_bytes()), path.stat()
    if old["format"] != 1:
        return
    data, archive = old["spec"]["data"], old.get("archive")
    # Names inherited for another run's learners never showed here, and that run has them.
    own = tuple(f"category:{key}:" for key in old.get("keys", []))
    names = {
        key: text
        for key, text in old.get("inherited", {}).items()
        if key.startswith(own) or not key.startswith("category:")
    } | old.get("given", {})
    corpus = data.get("stimuli") or data.get("corpus")
    record = {
        "spec": old["spec"],
        "spec_format": 1,
        "position": old.get("position", 0),
        "title": old.get("title", ""),
        "archive": archive,
        "notes": {key: text for key, text in names.items() if text and is_note(key)},
        "corpus": hashlib.sha256(corpus.encode()).hexdigest()[:16] if corpus else "",
        "old_names": {key: text for key, text in names.items() if text and not is_note(key)},
        "old_learners": old.get("keys", []),
    }
    store.save(f"runs/{path.name}", record, _files(data) | ({Path(archive)} if archive else set()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # It orders the list of runs.


def _draft(store: Folder, path: Path) -> None:
    draft = json.loads(path.read_bytes())
    store.save("items/draft.json", draft, _files(draft["data"]) - _files(draft["base"]))
    path.unlink()


def _grammar(store: Folder, path: Path) -> None:
    state = json.loads(path.read_bytes())
    store.save("items/grammar.json", state, map(Path, state.get("files", {}).values()))
    path.unlink()


def _kept_file(store: Folder, path: Path) -> None:
    name = f"items/{KeptFiles.NAME}.json"
    kept = KeptFiles.parse(store.load(name) or {}, name)
    kept = kept.with_file(path.stem, Path(path.read_text(encoding="utf-8")))
    store.save(name, kept.model_dump(mode="json"), kept.uses())
    path.unlink()


def _experiment(store: Folder, path: Path) -> None:
    if not path.with_name(USES_FILE).exists():
        design = json.loads(path.read_bytes())
        files = _files(design["base"]["data"])
        store.save(f"experiments/{path.parent.name}/{USES_FILE}", {}, files)


def _files(data: dict[str, Any]) -> set[Path]:
    return {Path(data[field]) for field in _FILE_FIELDS if data.get(field)}


@contextmanager
def _left_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        _log.warning("%s was not converted: %s", path.name, error)


_CONVERSIONS = {
    "draft.json": _draft,
    "grammar.json": _grammar,
    "*.txt": _kept_file,
    "experiments/*/design.json": _experiment,
    "runs/*.json": _record,
}
