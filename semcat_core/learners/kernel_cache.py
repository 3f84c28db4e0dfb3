"""Compiled kernels on disk, in SemCat's cache folder or in ``NUMBA_CACHE_DIR`` if that is set.

Numba's own cache lies beside the source, misses a change to what a kernel calls in another file,
and raises an error when a file is damaged. Here a kernel is filed under a digest of all the source
that it can reach, and whatever cannot be read or written is compiled again.
"""

import hashlib
import logging
import os
import re
from functools import cache
from typing import Any

from numba.core import caching

from semcat_core.storage import PACKAGE, cache_dir

_LOG = logging.getLogger(__name__)
_IMPORT = re.compile(r"^from (semcat_core\.learners[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def source_digest(module: str) -> str:
    """A digest of a module's source, and of the learners' modules that it imports at any depth."""
    sources: dict[str, str] = {}
    pending = [module]
    while pending:
        name = pending.pop()
        path = PACKAGE.parent.joinpath(*name.split(".")).with_suffix(".py")
        if name not in sources and path.is_file():
            sources[name] = path.read_text(encoding="utf-8")
            for parent, members in _IMPORT.findall(sources[name]):
                pending += [parent, *(f"{parent}.{each}" for each in re.findall(r"\w+", members))]
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:16]


class _Locator(caching._CacheLocator):
    def __init__(self, function: Any, file: str) -> None:
        self._py_file = file
        self._digest = source_digest(function.__module__)

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return os.environ.get("NUMBA_CACHE_DIR") or str(cache_dir() / "kernels")

    def get_source_stamp(self) -> str:
        return self._digest

    def get_disambiguator(self) -> str:
        return self._digest


class _Files(caching.CompileResultCacheImpl):
    _locator_classes = [_Locator]  # noqa: RUF012


class KernelCache(caching.FunctionCache):
    """The cache of one kernel. A failure of the disk costs a compilation, and nothing else."""

    _impl_class = _Files

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception as error:  # Unpickling a damaged file can raise anything.
            _LOG.info("A cached kernel is unreadable, so it is compiled again: %s", error)
            try:
                self.flush()
            except OSError:
                self.disable()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except OSError as error:
            _LOG.warning("A compiled kernel cannot be kept: %s", error.strerror or error)
