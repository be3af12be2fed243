"""`doctor`: try each thing that the games need from this computer, and give the cure for what fails."""

import tempfile
from argparse import Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from engine.audio.portaudio import probe
from engine.core.errors import UserError
from engine.core.folders import log_folder, saves_folder, settings_folder
from engine.core.kernel_cache import KERNEL_CACHE
from engine.platform.offscreen import offscreen_context
from engine.render.quality import preset_for

_ROOM = 2**20  # bytes: a disk with less counts as full


def run(arguments: Namespace) -> int:
    """The report is the result, so a fault found does not change the exit status."""
    has_display = _report("Display", _display)
    _report(
        "OpenGL",
        _opengl_in_a_window if has_display else lambda: _opengl(offscreen_context()) + ", with no window",
    )
    _report("Sound", probe)
    if has_display:
        _report("Gamepads", _gamepads)
    else:
        print(f"{'Gamepads':13} -      cannot be looked for without a display")
    _report("Saves", _saves)
    _report("Kernel cache", _kernel_cache)
    return 0


def _report(subject: str, examine: Callable[[], str]) -> bool:
    try:
        print(f"{subject:13} ok     {examine()}")
    except UserError as fault:
        print(f"{subject:13} FAULT  {fault.cause}.\n{'':13} cure   {fault.cure}.")
        return False
    return True


def _display() -> str:
    from engine.platform.desktop import describe_screen

    return describe_screen()


def _gamepads() -> str:
    from engine.platform.desktop import desktop, joysticks

    with desktop():
        found = joysticks().values()
    if unknown := [name for name, is_mapped in found if not is_mapped]:
        raise UserError(
            f"The layout of {', '.join(unknown)} is not known, so the games ignore it",
            "If it is a gamepad, switch it to its Xbox (XInput) mode, or start the game through Steam",
        )
    return ", ".join(name for name, _ in found) or "none connected"


def _opengl_in_a_window() -> str:
    from engine.platform.window import Window

    return _opengl(Window("Afterimage", (64, 64), visible=False))


def _opengl(context: AbstractContextManager[object]) -> str:
    with context:
        from engine.render.device import describe_context

        device, version = describe_context()
    return f"{version} on {device}; the default quality is {preset_for(device).name}"


def _saves() -> str:
    for folder in (settings_folder(), saves_folder()):
        _try_writing(folder, "nothing can be saved there")
    return f"in {saves_folder()}; crash reports go to {log_folder()}"


def _kernel_cache() -> str:
    _try_writing(KERNEL_CACHE, "starting may be slow every time")
    compiled = len(list(KERNEL_CACHE.rglob("*.nbc")))
    return f"{compiled} kernels in {KERNEL_CACHE}" + ("" if compiled else "; the first start compiles them")


def _try_writing(folder: Path, consequence: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(_ROOM))
    except OSError as error:
        cause = f"{folder} cannot be written to ({error.strerror}), so {consequence}"
        raise UserError(cause, "Make that folder writable, on a disk with room") from None
