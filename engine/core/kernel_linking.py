"""Has LLVM optimise a kernel and all its callees once, together, which is quicker and makes quicker code.

numba makes machine code of every function by itself, and then again inside each caller, however far up. But a callee
is only ever run as part of a kernel that Python calls. Like `kernel_cache`, this leans on numba's private names.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite.binding import Linkage, create_new_module_pass_manager
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

# Not a way in from Python or from C. numba gives its own helpers the latter, which nothing uses.
_CALLEE_NAME = re.compile(r"_ZN(?!7cpython)|cfunc\._ZN5numba")
_unplaced_environments: dict[str, Any] = {}


@contextmanager
def linking_once() -> Iterator[None]:
    """Whatever is compiled within it is compiled so. Other users of numba in the process are left alone."""
    with global_compiler_lock:
        codegen = cpu_target.target_context.codegen()
        usual, codegen.__class__ = type(codegen), _Codegen
        try:
            yield
        finally:
            codegen.__class__ = usual


class _Library(JITCodeLibrary):
    """One function's code. A callee's stays as LLVM's source, for its callers to link."""

    _is_callee = False

    def _optimize_functions(self, module: Any) -> None:
        """Only enough to shrink it, and to pair off reference counts before they can hinder a loop."""
        module.data_layout = self._codegen._data_layout
        passes = create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_refprune_pass()
        passes.run(module, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        defined = [function for function in self._final_module.functions if not function.is_declaration]
        exported = [function.name for function in defined if function.linkage == Linkage.external]
        self._is_callee = all(map(_CALLEE_NAME.match, exported))
        if not self._is_callee:
            for function in defined:
                if function.linkage == Linkage.linkonce_odr and _CALLEE_NAME.match(function.name):
                    function.linkage = Linkage.internal  # so LLVM may drop the columns that it never reads
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self._is_callee:
            self._finalized = True
        else:
            super()._finalize_final_module()


class _Codegen(JITCPUCodegen):
    _library_class = _Library

    def set_env(self, name: str, environment: Any) -> None:
        """Tell a function where its Python objects are, which for a callee must wait until it is part of some code."""
        _unplaced_environments[name] = environment
        for placed in list(filter(self._engine.is_symbol_defined, _unplaced_environments)):
            super().set_env(placed, _unplaced_environments.pop(placed))
