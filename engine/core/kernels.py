"""The `kernel` decorator: numba, arranged to compile little on a first start and to load quickly on the others."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

from numba import typeof, types
from numba.core.ccallback import CFunc
from numba.core.registry import CPUDispatcher

from engine.core.kernel_cache import KernelCache
from engine.core.kernel_linking import linking_once

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_kernels: list["_Kernel"] = []


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Compile a function on its first call, or load it from the cache. `options` are those of `numba.njit`.

    Kernels release the GIL, and divide by zero as numpy does. Simulation kernels must not ask for
    `fastmath`, which would let two runs differ.
    """

    def decorate(function: Function) -> Any:
        _kernels.append(_Kernel(function, targetoptions=_OPTIONS | options))
        return _kernels[-1]

    return decorate if function is None else decorate(function)


def c_callback(function: Callable[..., Any], result: Any, *arguments: Any) -> Any:
    """A function of those numba types, compiled or loaded now, whose `address` C can call with no GIL."""
    callback: Any = CFunc(function, (arguments, result), locals={}, options={"error_model": "numpy"})
    callback._cache = KernelCache(function)
    with linking_once():
        callback.compile()
    return callback


def unchecked(function: Function, *examples: Any) -> Function:
    """A kernel for arguments just like `examples`, compiled or loaded now, that spares each call numba's look at them.

    That saves about 0.1 µs an array. An array of another type or layout would be misread, so pass only your own.
    """
    compiled: Function = cast(_Kernel, function).compile(tuple(map(typeof, examples)))
    return compiled


def kernel_progress() -> tuple[int, int]:
    """How many kernels are ready in this process, and how many have been imported."""
    return sum(each.is_ready for each in _kernels), len(_kernels)


class _Callee(CPUDispatcher):
    """A kernel as other kernels call it. It is compiled into them, so it needs no cache and no way in from Python."""

    def get_call_template(self, arguments: Any, named: Any) -> Any:
        # numba would compile it again for each constant that is passed to it.
        return super().get_call_template(tuple(map(types.unliteral, arguments)), named)


class _Kernel(CPUDispatcher):
    """A kernel as Python calls it."""

    _cache: Any
    is_ready = False  # by itself, or as part of another

    def compile(self, signature: Any) -> Any:
        if not isinstance(self._cache, KernelCache):
            self._cache = KernelCache(self.py_func)
        with linking_once():
            compiled = super().compile(signature)
        self._note_ready()
        return compiled

    def _note_ready(self) -> None:
        """Its callees came with it, though the cache does not name them."""
        self.is_ready = True
        for named in map(self.py_func.__globals__.get, self.py_func.__code__.co_names):
            if isinstance(named, _Kernel) and not named.is_ready:
                named._note_ready()

    @functools.cached_property
    def _callee(self) -> _Callee:
        self.is_ready = True
        return _Callee(self.py_func, targetoptions=self.targetoptions | {"no_cpython_wrapper": True})

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._callee)
