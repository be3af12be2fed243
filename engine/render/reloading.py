"""Builds a renderer's programs again when their files are saved."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from engine.render.device import Owner
from engine.render.shader_text import shader_folder
from engine.render.shader_watch import ShaderWatch
from engine.render.shaders import Build, reader, remember_as_good


class Reloader:
    """All of the programs change or none does, since they share uniform blocks and one another's outputs."""

    def __init__(self, owner: Owner, after_change: Callable[[], None]) -> None:
        """Make it before the programs. `after_change` may refuse the new ones by raising `ShaderError`."""
        self._programs, self._after_change = owner.programs, after_change
        self._watch, self._program_count = ShaderWatch(shader_folder()), 0

    def is_due(self, seconds: float) -> bool:
        """Whether to `reload`. Call it on each frame, with the time since the last."""
        if self._program_count != len(self._programs):
            newcomers, self._program_count = self._programs[self._program_count :], len(self._programs)
            if any(program.is_outdated for program in newcomers):
                return True
        return self._watch.has_changed(seconds)

    def reload(self) -> int:
        """Returns how many programs have changed. Raises `ShaderError`, and then the old ones stay."""
        texts: dict[Path, list[str]] = {}
        replaced = []
        with ExitStack() as undo:
            for program in self._programs:
                if (sources := program.sources(reader(texts))) != program.at.sources:
                    build = Build(sources)
                    undo.callback(build.delete)
                    undo.callback(setattr, program, "at", program.at)
                    replaced.append(program.at)
                    program.at = build
            self._after_change()
            undo.pop_all()
        for build in replaced:
            build.delete()
        remember_as_good(texts)
        return len(replaced)
