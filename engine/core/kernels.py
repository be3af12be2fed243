"""The `kernel` decorator: numba, with a disk cache that notices edits to callees."""

import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, overload

import numba
from numba.core.caching import UserWideCacheLocator

from engine.core.files import SOURCE_ROOT, cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

KERNEL_CACHE = cache_path("kernels")
_kernels: list[Any] = []
_PROJECT_IMPORT = re.compile(rb"^from ((?:engine|game)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Compile a function on its first call, or load it from the cache. `options` go to `numba.njit`.

    Kernels release the GIL, and divide by zero as numpy does. Simulation kernels must not ask for
    `fastmath`, which would let two runs differ.
    """

    def decorate(function: Function) -> Function:
        compiled = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
            function
        )
        _compile_once_for_all_literals(compiled)
        _kernels.append(compiled)
        return compiled

    return decorate if function is None else decorate(function)


def _compile_once_for_all_literals(compiled: Any) -> None:
    """numba would compile a callee again for each constant passed to it, which is a third of a first start."""
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda types, named: template_for(
        tuple(map(numba.types.unliteral, types)), named
    )


def kernel_progress() -> tuple[int, int]:
    """How many kernels are ready in this process, and how many have been imported."""
    return sum(bool(compiled.overloads) for compiled in _kernels), len(_kernels)


@functools.cache
def _imported_files(source: Path) -> list[Path]:
    modules = []
    for package, names in _PROJECT_IMPORT.findall(source.read_bytes()):
        folder = SOURCE_ROOT.joinpath(*package.decode().split("."))
        modules += [
            folder,
            folder / "__init__",
            *(folder / name for name in re.findall(r"\w+", names.decode())),
        ]
    return [file for module in modules if (file := module.with_suffix(".py")).is_file()]


@functools.cache
def source_stamp(source: Path) -> str:
    """A hash of a module and of every project module that it imports, however indirectly."""
    reached, waiting = set(), [source]
    while waiting:
        if (file := waiting.pop()) not in reached:
            reached.add(file)
            waiting += _imported_files(file)
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(reached))).hexdigest()


class KernelLocator(UserWideCacheLocator):
    """Tells numba where to cache our kernels, and when they are stale.

    numba alone looks only at a kernel's own file, though callees and constants from others are compiled in.
    """

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Any:
        """A locator for the project's own functions; None leaves the others to numba."""
        ours = function.__module__.partition(".")[0] in ("engine", "game")
        return super().from_function(function, file) if ours else None

    def get_cache_path(self) -> str:
        """The folder of this function's compiled code."""
        return str(KERNEL_CACHE / self.get_suitable_cache_subpath(self._py_file))

    def get_source_stamp(self) -> str:
        """A value that changes whenever the compiled code could."""
        return source_stamp(Path(self._py_file).resolve())


_NUMBAS_OWN = "UserProvidedCacheLocator,InTreeCacheLocator,UserWideCacheLocator,IPythonCacheLocator"
numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.KernelLocator,{_NUMBAS_OWN}"
