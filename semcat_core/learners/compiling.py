"""How the learners' kernels are compiled.

None of them allocates, so they go without reference counting, and those that only other kernels
call go without a Python entry point. Both shorten the first start.
"""

from numba import njit

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

kernel = njit(cache=True, nogil=True, **_OPTIONS)
inner = njit(no_cpython_wrapper=True, **_OPTIONS)
