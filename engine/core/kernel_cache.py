"""Where compiled kernels are kept, when they are stale, and loading them without numba's compiler.

It leans on numba's private names, so numba's version is bounded, and `tests/core/test_kernel_cache.py` checks each use.
"""

import functools
import hashlib
import re
from pathlib import Path
from typing import Any

from numba.core import caching, environment
from numba.core.runtime import rtsys

from engine.core.files import SOURCE_ROOT, cache_path

KERNEL_CACHE = cache_path("kernels")
_PROJECT_IMPORT = re.compile(rb"^from ((?:engine|game)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@functools.cache
def _survey(source: str) -> tuple[bytes, list[str]]:
    """A module's hash, and the files of the project's modules that it imports."""
    text, modules = Path(source).read_bytes(), []
    for package, names in _PROJECT_IMPORT.findall(text):
        stem = package.decode().replace(".", "/")
        modules += [
            stem,
            f"{stem}/__init__",
            *(f"{stem}/{name}" for name in re.findall(r"\w+", names.decode())),
        ]
    return hashlib.sha256(text).digest(), [file for module in modules if (file := _file_of(module))]


@functools.cache
def _file_of(module: str) -> str | None:
    file = SOURCE_ROOT / f"{module}.py"
    return str(file) if file.is_file() else None


@functools.cache
def source_stamp(source: str) -> str:
    """A hash of a module and of every project module that it imports, however indirectly."""
    reached, waiting = set(), [source]
    while waiting:
        if (file := waiting.pop()) not in reached:
            reached.add(file)
            waiting += _survey(file)[1]
    return hashlib.sha256(b"".join(sorted({_survey(file)[0] for file in reached}))).hexdigest()


class _Locator(caching.UserWideCacheLocator):
    """numba alone looks only at a kernel's own file, though callees and constants from others are compiled in."""

    def get_cache_path(self) -> str:
        return str(KERNEL_CACHE / self.get_suitable_cache_subpath(self._py_file))

    def get_source_stamp(self) -> str:
        return source_stamp(self._py_file)


class _Files(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class KernelCache(caching.FunctionCache):
    """One function's compiled code on the disk."""

    _impl_class = _Files

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The code for those types, or None. numba would first import all of its compiler: a fifth of a second."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            if loaded := self._load_overload(signature, context):
                loaded.library._shared_module = None  # its LLVM source, for callers to link: 28 MB in all
            return loaded


@functools.wraps(environment._rebuild_env)  # caches name it, and must go on naming numba's
def _environment_of(module: str, *rest: Any, rebuild: Any = environment._rebuild_env) -> Any:
    """Compiled code never reads the globals of numba's array functions, and importing them would bring in SciPy."""
    return rebuild("numba" if module.startswith("numba.np.") else module, *rest)


environment._rebuild_env = _environment_of
