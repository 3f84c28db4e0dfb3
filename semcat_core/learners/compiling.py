"""How the learners' kernels are compiled.

None of them allocates, so they go without reference counting, and those that only other kernels
call go without a Python entry point. Both shorten the first start.
"""

from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from semcat_core.learners.kernel_cache import KernelCache

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

inner: Any = njit(no_cpython_wrapper=True, **_OPTIONS)  # type: ignore[call-overload]


def kernel(function: Any) -> Any:
    """Compile a function that Python calls, and keep the result on disk."""
    compiled = njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return compiled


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
