"""Decorators for the loops that Numba compiles."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from lexgraft.core.locations import working_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Each wrapper that is left out is less to compile.
_KERNEL: dict[str, Any] = {"cache": True, "nogil": True, "no_cfunc_wrapper": True}
_INNER: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a loop once per install. It runs without the interpreter's lock."""
    try:
        return cast(Function, numba.njit(function, **_KERNEL))
    except RuntimeError:  # Numba can write neither beside the code nor in the user's home
        numba.config.CACHE_DIR = str(working_cache("loops"))  # type: ignore[attr-defined]
        return cast(Function, numba.njit(function, **_KERNEL))


def inner(function: Function) -> Function:
    """A part of a kernel that makes no array, so that a call need not count references."""
    return cast(Function, numba.njit(function, **_INNER))
