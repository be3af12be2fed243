"""The text that the driver compiles, and the way back from its line numbers to ours. It makes no GL call."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import UserError
from engine.core.files import asset_path, read_lines

Constants = Mapping[str, bool | int | float]

LARGEST_FILE, MOST_LINES = 2**20, 100_000  # bytes; and lines once includes are filled in
_INCLUDE = re.compile(r'\s*#\s*include\s*"([^"\0]+)"\s*(//.*)?')
_CURE = "Correct it if you changed it, or else update the graphics driver"
_LOG_FORMS = (
    re.compile(r"\d+:(\d+)\(\d+\): (?:preprocessor )?error: (.+)"),  # Mesa
    re.compile(r"\d+\((\d+)\) : (?:fatal )?error \w+: (.+)"),  # NVIDIA
    re.compile(r"ERROR: \d+:(\d+): (?:error\(#\d+\) )?(.+)"),  # AMD, Intel and Apple
)


class Line(NamedTuple):
    """A line of GLSL, and where it was written. One that Python adds has no number."""

    text: str
    file: Path
    number: int | None


Source = tuple[Line, ...]
"""A whole shader. `#line` is no use for finding one's way back: drivers disagree about what it means."""


class ShaderError(UserError):
    """A shader that cannot be used, with the line at fault if that is known."""

    def __init__(self, cause: str, file: Path, line: Line | None = None, cure: str = _CURE) -> None:
        super().__init__(cause, cure, file, line.number if line else None)
        self.file, self.line = file, line if line and line.number else None


def shader_folder() -> Path:
    """Where the shaders are. `AFTERIMAGE_SHADERS` names a copy to use instead."""
    return Path(os.environ.get("AFTERIMAGE_SHADERS") or asset_path("shaders"))


def read_shader(file: Path) -> list[str]:
    """A file's lines, as they now are."""
    try:
        return read_lines(file, LARGEST_FILE)
    except UserError as error:
        raise ShaderError(error.cause, file, cure=error.cure) from None


def shader_source(name: str, constants: Constants, read: Callable[[Path], list[str]] = read_shader) -> Source:
    """The version, a `const` for each constant, and then the file with its `#include` lines filled in."""
    folder, lines = shader_folder(), list[Line]()

    def add(file: Path, within: tuple[Path, ...]) -> None:
        for number, text in enumerate(read(file), 1):
            line = Line(text, file, number)
            if "#" not in text or not (include := _INCLUDE.fullmatch(text)):
                lines.append(line)
            elif (included := folder / include[1]) in within or len(lines) > MOST_LINES:
                raise ShaderError(f"{include[1]} is included without end", file, line, "Remove this line")
            elif not included.is_file():
                raise ShaderError(f"{include[1]} does not exist", file, line, f"Give a path within {folder}")
            else:
                add(included, (*within, included))

    file = folder / name
    lines += [Line(text, file, None) for text in _preamble(constants)]
    add(file, (file,))
    return tuple(lines)


def compile_error(log: str, source: Source) -> ShaderError:
    """The first error in a driver's log. Those after it mostly follow from it."""
    for entry in log.splitlines():
        if match := next(filter(None, (form.match(entry.strip()) for form in _LOG_FORMS)), None):
            line = source[min(max(int(match[1]), 1), len(source)) - 1]
            return ShaderError(match[2].strip().rstrip("."), line.file, line)
    return ShaderError(_in_one_line(log), source[0].file)


def link_error(log: str, sources: tuple[Source, ...]) -> ShaderError:
    """Stages that compile, but do not fit together. Drivers give no line for that."""
    *earlier, last = (source[0].file for source in sources)
    others = " and ".join(file.name for file in earlier)
    return ShaderError(f"cannot be linked with {others} ({_in_one_line(log)})", last)


def _preamble(constants: Constants) -> Iterator[str]:
    yield "#version 330 core"
    for key, value in constants.items():
        yield f"const {type(value).__name__} {key} = {str(value).lower()};"


def _in_one_line(log: str) -> str:
    return " ".join(log.split()).rstrip(".") or "the driver gives no reason"
