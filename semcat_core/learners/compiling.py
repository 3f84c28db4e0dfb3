"""How the learners' kernels are compiled.

None of them allocates, so they go without reference counting, and those that only other kernels
call go without a Python entry point. Both shorten the first start.
"""

from typing import Any

from numba import njit

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

kernel: Any = njit(cache=True, nogil=True, **_OPTIONS)
inner: Any = njit(no_cpython_wrapper=True, **_OPTIONS)  # type: ignore[call-overload]
