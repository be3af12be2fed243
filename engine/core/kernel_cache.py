"""Where compiled kernels are kept, when they are stale, and loading them without numba's compiler.

It leans on numba's private names, so numba's version is bounded, and `tests/core/test_kernel_cache.py` checks each use.
"""

import contextlib
import functools
import hashlib
import pickle
import re
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, config, environment, serialize
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from engine.core.atomic import write_atomically
from engine.core.files import SOURCE_ROOT, cache_path

KERNEL_CACHE = cache_path("kernels")
_VERSIONS_KEPT = 10  # of each module: for other checkouts, branches and releases
_NUMBAS_FOLDERS = "*_" + 40 * "[0-9a-f]"  # in which release 0.1 kept its kernels
_DAY = 24 * 3600
_TOOLS = (sys.implementation.cache_tag, numba.__version__, np.__version__)
_NEVER_COMPILED_IN = {
    str(SOURCE_ROOT / f"engine/core/{name}.py") for name in ("kernel_cache", "errors", "files")
}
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
    """A hash of a module and of every project module that it imports, however indirectly.

    numba alone looks only at a kernel's own file, though callees and constants from others are compiled in.
    """
    reached, waiting = set(), [source]
    while waiting:
        if (file := waiting.pop()) not in reached and file not in _NEVER_COMPILED_IN:
            reached.add(file)
            waiting += _survey(file)[1]
    return hashlib.sha256(b"".join(sorted({_survey(file)[0] for file in reached}))).hexdigest()


class KernelCache(caching.NullCache):
    """One function's compiled code on the disk, in a file for each signature.

    A file's name is a hash of all that its code depends on, and it is never changed. So checkouts share it, and neither
    two processes nor a kill can pair a name with the wrong code, as they can with numba's index. Whatever cannot be
    read or written is only compiled again.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._versions = function, KERNEL_CACHE / str(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The code for those types, or None. numba would first import all of its compiler: a fifth of a second."""
        rtsys.initialize(context)
        try:
            contents = self._file(signature, context.codegen()).read_bytes()
            checksum, body = contents[:4], contents[4:]
            saved_signature, parts = pickle.loads(body) if checksum == _checksum(body) else (None, ())
        except (OSError, ImportError, AttributeError):  # the last two: it names a class that has moved
            return None
        if saved_signature != signature:
            return None
        loaded = CompileResult._rebuild(context, *parts)
        loaded.library._shared_module = None  # its LLVM source, for callers to link: 28 MB in all
        return loaded

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Keep the code, and drop the module's oldest versions."""
        if compiled.library.has_dynamic_globals:  # addresses, which mean nothing to another process
            return
        body = serialize.dumps((signature, compiled._reduce()))
        with contextlib.suppress(OSError):  # `doctor` reports a folder that cannot be written to
            write_atomically(self._file(signature, compiled.codegen), _checksum(body) + body)
            versions = sorted(self._versions.iterdir(), key=lambda folder: folder.stat().st_mtime)
            for old in [*versions[:-_VERSIONS_KEPT], *_left_by_numba()]:
                shutil.rmtree(old)

    def _file(self, signature: Any, machine: Any) -> Path:
        code = self._function.__code__
        closure = [serialize.dumps(cell.cell_contents) for cell in self._function.__closure__ or ()]
        made_for = (
            code.co_firstlineno,
            closure,
            signature,
            machine.magic_tuple(),
            _TOOLS,
            config.BOUNDSCHECK,
        )
        name = f"{code.co_name.strip('<>')}-{hashlib.sha256(repr(made_for).encode()).hexdigest()[:16]}.nbc"
        return self._versions / source_stamp(code.co_filename)[:16] / name


def _left_by_numba() -> list[Path]:
    """Not today's, for that release may be in use beside this one."""
    return [old for old in KERNEL_CACHE.glob(_NUMBAS_FOLDERS) if time.time() - old.stat().st_mtime > _DAY]


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)


@functools.wraps(environment._rebuild_env)  # caches name it, and must go on naming numba's
def _environment_of(module: str, *rest: Any, rebuild: Any = environment._rebuild_env) -> Any:
    """Compiled code never reads the globals of numba's array functions, and importing them would bring in SciPy."""
    return rebuild("numba" if module.startswith("numba.np.") else module, *rest)


environment._rebuild_env = _environment_of
