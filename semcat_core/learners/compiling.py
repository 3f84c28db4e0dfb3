"""How the learners' kernels are compiled.

None of them allocates, so they go without reference counting, and those that only other kernels
call go without a Python entry point. Both shorten the first start.
"""

import hashlib
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:8]

inner: Any = njit(no_cpython_wrapper=True, **_OPTIONS)  # type: ignore[call-overload]


def kernel(function: Any) -> Any:
    """Compile a function that Python calls, and keep the result on disk.

    Numba's cache would miss a change to what it calls in other files, so its name holds theirs.
    """
    function.__qualname__ += f"_{_DIGEST}"
    return njit(cache=True, nogil=True, **_OPTIONS)(function)


@intrinsic
def prefetch(typing: Any, address: Any) -> Any:
    """Ask the processor to start loading the memory at an address. It changes no result."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())
        flags = [ir.IntType(32)(flag) for flag in (0, 3, 1)]  # to read, into every cache, data
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in (pointer, *flags)])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [pointer, *flags])

    return types.void(types.uintp), emit
