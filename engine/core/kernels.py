"""The `kernel` decorator: numba, arranged to compile little on a first start and to load quickly on the others."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, overload

from numba import types
from numba.core.ccallback import CFunc
from numba.core.registry import CPUDispatcher

from engine.core.kernel_cache import KernelCache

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
    callback = CFunc(function, (arguments, result), locals={}, options={"error_model": "numpy"})
    callback._cache = KernelCache(function)
    callback.compile()
    return callback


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

    @property
    def is_ready(self) -> bool:
        return bool(self.overloads) or "_callee" in vars(self)

    def compile(self, signature: Any) -> Any:
        if not isinstance(self._cache, KernelCache):
            self._cache = KernelCache(self.py_func)
        return super().compile(signature)

    @functools.cached_property
    def _callee(self) -> _Callee:
        return _Callee(self.py_func, targetoptions=self.targetoptions | {"no_cpython_wrapper": True})

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._callee)
