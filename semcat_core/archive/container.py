"""A zip of one manifest and many ``.npy`` arrays. It is read in memory, and nothing is trusted."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import IO

import numpy as np
from numpy.typing import DTypeLike
from pydantic import ValidationError

from semcat_core.archive.manifest import FORMAT, Header, Manifest
from semcat_core.errors import InputError, first_problem
from semcat_core.version import VERSION

MAX_UNPACKED = 4 * 10**9
"""The most bytes that a saved run may take once unpacked."""

MAX_MANIFEST = 200 * 10**6

_MANIFEST = "manifest.json"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)
_ARRAY_FAULTS = (ValueError, TokenError, OverflowError, MemoryError)

Arrays = dict[str, np.ndarray]


def packed(manifest: Manifest, arrays: Mapping[str, np.ndarray]) -> bytes:
    """The zip."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(_MANIFEST, manifest.model_dump_json())
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, _narrowed(array), allow_pickle=False)
    return content.getvalue()


def sparse_arrays(name: str, table: np.ndarray) -> Arrays:
    """A table as its non-zero cells, for ``Reader.table``."""
    cells = np.flatnonzero(table)
    return {f"{name}_cells": cells, f"{name}_values": table.ravel()[cells].astype(float)}


def _narrowed(array: np.ndarray) -> np.ndarray:
    if array.dtype.kind not in "iu":
        return array
    widest = min(int(array.min(initial=0)), ~int(array.max(initial=0)))  # negative, so signed
    return array.astype(np.min_scalar_type(widest))


@contextmanager
def reading(source: Path | IO[bytes], name: str) -> Iterator["Reader"]:
    """Open a saved run. Whatever is wrong with it becomes one line that starts with ``name``."""
    try:
        with zipfile.ZipFile(source) as archive:
            yield Reader(archive)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except ValidationError as error:
        raise InputError(f"{name}: it is damaged: {first_problem(error)}") from error
    except _ZIP_FAULTS + _ARRAY_FAULTS as error:
        raise InputError(f"{name}: it is not a saved run, or is cut short or damaged") from error
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}") from error


class Reader:
    """Hands out arrays only once their type, shape and range are as the caller expects."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._room = archive, MAX_UNPACKED
        self._claim(sum(member.file_size for member in archive.infolist()))
        if _MANIFEST not in archive.namelist():
            raise InputError(f"it is not a saved run: it has no {_MANIFEST}")
        with self._open(_MANIFEST) as member:
            if archive.getinfo(_MANIFEST).file_size > MAX_MANIFEST:
                raise InputError(f"its manifest is over the limit of {MAX_MANIFEST // 10**6} MB")
            text = member.read(MAX_MANIFEST)
        header = Header.model_validate_json(text)
        if header.format > FORMAT:
            raise InputError(
                f"it was saved by a newer SemCat ({header.semcat}, format {header.format}); "
                f"this is {VERSION}, which reads up to format {FORMAT}: please upgrade"
            )
        self.manifest = Manifest.model_validate_json(text)

    def require(self, holds: object, name: str) -> None:
        """Refuse the file unless something holds of one of its parts."""
        if not holds:
            raise InputError(f"it is damaged: {name} does not fit the rest")

    def integers(
        self,
        name: str,
        shape: tuple[int | None, ...],
        low: int = 0,
        below: int = 2**63,
        dtype: DTypeLike = np.int64,
    ) -> np.ndarray:
        """Whole numbers from ``low`` up to but not including ``below``. None is any length."""
        array = self._array(name, shape, "iu")
        self.require(not array.size or low <= int(array.min()) <= int(array.max()) < below, name)
        self._claim(array.size * np.dtype(dtype).itemsize - array.nbytes)
        return np.ascontiguousarray(array, dtype)

    def reals(self, name: str, shape: tuple[int | None, ...]) -> np.ndarray:
        """Any numbers."""
        array = self._array(name, shape, "iuf")
        self._claim(array.size * 8 - array.nbytes)
        return array.astype(float)

    def table(self, name: str, shape: tuple[int, int]) -> np.ndarray:
        """What ``sparse_arrays`` was given."""
        self._claim(8 * math.prod(shape))
        cells = self.integers(f"{name}_cells", (None,), below=math.prod(shape))
        values = self.reals(f"{name}_values", cells.shape)
        self.require(np.isfinite(values).all(), name)
        table = np.zeros(shape)
        table.flat[cells] = values
        return table

    def _array(self, name: str, shape: tuple[int | None, ...], kinds: str) -> np.ndarray:
        with self._open(f"{name}.npy") as member:
            array = np.lib.format.read_array(member, allow_pickle=False)
            self.require(not member.read(1), name)  # Reading to the end checks the CRC.
        self.require(array.dtype.kind in kinds and array.ndim == len(shape), name)
        self.require(all(n in (None, m) for n, m in zip(shape, array.shape, strict=True)), name)
        return array

    def _open(self, name: str) -> IO[bytes]:
        try:
            member = self._archive.getinfo(name)
        except KeyError:
            raise InputError(f"it is damaged: {name} is missing") from None
        # With other methods, zipfile unpacks without regard to the declared size.
        self.require(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), name)
        return self._archive.open(member)

    def _claim(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise InputError(f"it unpacks to more than the limit of {MAX_UNPACKED / 1e9:g} GB")
