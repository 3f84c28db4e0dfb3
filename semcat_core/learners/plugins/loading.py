"""Running a plug-in's file. Only the command line and Python code say which files those are."""

import ast
import hashlib
import linecache
import os
import sys
import tempfile
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import invalidate_caches
from importlib.util import cache_from_source, decode_source
from pathlib import Path
from types import ModuleType

from semcat_core.learners.plugins.errors import LearnerError, describe
from semcat_core.learners.registry import MODELS, load_entry_points

ENVIRONMENT = "SEMCAT_PLUGINS"
"""The variable that hands the command line's plug-in files on to the processes that it starts."""

_lock = threading.RLock()
_loaded: dict[Path, tuple["Source", list[str]]] = {}  # each file as it was run, and its learners


@dataclass(frozen=True)
class Source:
    """A plug-in's file with the modules beside it that it imports, as they were at one time."""

    path: Path
    files: tuple[tuple[str, bytes], ...]  # by their paths from its folder, itself first

    @classmethod
    def read(cls, path: Path) -> "Source":
        """The source of a file as it is now."""
        folder, found, pending = path.parent, {}, [path]
        while pending:
            name = (file := pending.pop()).relative_to(folder).as_posix()
            if name not in found:
                found[name] = file.read_bytes()
                pending += _files_of(_imported_by(found[name]), folder)
        return cls(path, tuple(found.items()))

    @property
    def digest(self) -> str:
        """A digest of all the files."""
        return hashlib.sha256(repr(self.files).encode()).hexdigest()[:16]


def load_plugin(path: Path | str) -> list[str]:
    """Run a Python file that registers learners, and return their names.

    A file that has been loaded is run again only if it, or a module beside it that it imports,
    has changed. Raises an InputError with the file and the line if it cannot be run.
    """
    path = Path(path).expanduser().resolve()
    try:
        source = Source.read(path)
    except OSError as error:
        raise LearnerError(f"{path.name}: cannot be read: {error.strerror}") from error
    with _lock:
        if path not in _loaded or _loaded[path][0] != source:
            _loaded[path] = source, _run(source)
        return list(_loaded[path][1])


def load_plugins(paths: Iterable[Path] = ()) -> None:
    """Load the installed plug-ins, these files, and those that a parent process was given.

    Child processes inherit the files. Call it again at any time to take in edits.
    """
    load_entry_points()
    inherited = filter(None, os.environ.get(ENVIRONMENT, "").split(os.pathsep))
    files = dict.fromkeys([*inherited, *(str(path.expanduser().resolve()) for path in paths)])
    owners: dict[str, str] = {}
    for file in files:
        for name in load_plugin(file):
            if owners.setdefault(name, file) != file:
                both = f"{Path(owners[name]).name} and {Path(file).name}"
                raise LearnerError(f"{both} both register {name!r}: rename one of them")
    if files:
        os.environ[ENVIRONMENT] = os.pathsep.join(files)


def load_source(source: Source) -> None:
    """Load a plug-in as another process had it, though its files may be elsewhere or edited."""
    path = source.path
    if not (path.is_file() and Source.read(path) == source):
        folder = Path(_scratch().name, source.digest)
        for name, content in source.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        path = folder / source.files[0][0]
    load_plugin(path)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="semcat-plugins-")


def _run(source: Source) -> list[str]:
    path, content = source.path, source.files[0][1]
    module = ModuleType(f"semcat_plugin_{source.digest}")
    vars(module).update(__file__=str(path), __semcat_source__=source)
    sys.modules[module.__name__] = module
    before = dict(MODELS)
    try:
        _prepare_imports(source)
        linecache.checkcache(str(path))
        exec(compile(decode_source(content), path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        MODELS.update(before)
        for name in MODELS.keys() - before.keys():
            del MODELS[name]
        raise LearnerError(describe(error, str(path))) from error
    names = [name for name, kind in MODELS.items() if kind is not before.get(name)]
    if not names:
        raise LearnerError(
            f'{path.name}: it registers no learner: put @register("name") above a class that '
            "extends OnlineLearner"
        )
    for name in _loaded[path][1] if path in _loaded else ():
        if name not in names:
            MODELS.pop(name, None)
    return names


def _prepare_imports(source: Source) -> None:
    """Let the file import the modules beside it, in the versions that are now on the disk."""
    folder = source.path.parent
    if len(source.files) > 1:
        if str(folder) in sys.path:
            sys.path.remove(str(folder))
        sys.path.insert(0, str(folder))
        invalidate_caches()
    for name, _ in source.files[1:]:
        sys.modules.pop(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."), None)
        # Python would trust compiled code after an edit of the same length in the same second.
        if os.access(compiled := Path(cache_from_source(str(folder / name))), os.W_OK):
            compiled.unlink()


def _imported_by(content: bytes) -> set[str]:
    """The top-level names of the modules that some code imports, inside functions too."""
    try:
        nodes = list(ast.walk(ast.parse(content)))
    except (SyntaxError, ValueError):
        return set()  # Running the file reports it.
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names} - {"", "semcat_core"}


def _files_of(modules: set[str], folder: Path) -> list[Path]:
    found = []
    for name in sorted(modules):
        if (folder / name).is_dir():
            found += sorted((folder / name).rglob("*.py"))
        elif (folder / f"{name}.py").is_file():
            found.append(folder / f"{name}.py")
    return found
