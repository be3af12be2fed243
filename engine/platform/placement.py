"""Where a window is and how large: on the desktop, or filling one of its screens."""

import sys
from typing import Any

from engine.platform.desktop import glfw
from engine.platform.screen import Size, WindowMode

SMALLEST = (640, 360)
_USUAL_SIZES = ((960, 540), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160))
_LARGEST_SHARE = 0.9  # of the desktop's free area, for a window whose size nobody chose


class Placement:
    """Sizes here are in the desktop's units: pixels, except on macOS and Wayland."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._filling: WindowMode = "borderless"
        self._remember_desktop()

    @property
    def mode(self) -> WindowMode:
        """A window whose screen is unplugged is a plain window again."""
        return self._filling if glfw.get_window_monitor(self._handle) else "windowed"

    @property
    def refresh_seconds(self) -> float:
        """The time between its screen's refreshes, or 0 if that does not say."""
        rate = (monitor := self._monitor()) and glfw.get_video_mode(monitor).refresh_rate
        return 1 / rate if rate else 0.0

    def fit_desktop(self) -> None:
        """Shrink, keeping the shape, if scaling for a dense screen has made the window too large for it."""
        if monitor := self._monitor():
            *_, room_x, room_y = glfw.get_monitor_workarea(monitor)
            width, height = glfw.get_window_size(self._handle)
            if width > room_x or height > room_y:
                scale = _LARGEST_SHARE * min(room_x / width, room_y / height)
                glfw.set_window_size(self._handle, round(width * scale), round(height * scale))

    def resolutions(self) -> list[Size]:
        """The sizes on offer in the present mode, smallest first."""
        if not (monitor := self._monitor()):
            return []
        self._remember_desktop()
        width, height = self._desktop.size
        if self.mode == "borderless":
            return [(width, height)]
        sizes = {(mode.size.width, mode.size.height) for mode in glfw.get_video_modes(monitor)}
        if self.mode == "windowed":
            sizes = {(x, y) for x, y in sizes.union(_USUAL_SIZES) if x <= width and y <= height}
        return sorted((x, y) for x, y in sizes if x >= SMALLEST[0] and y >= SMALLEST[1])

    def set_mode(self, mode: WindowMode, resolution: Size | None) -> None:
        """See `Screen.set_mode`."""
        if not (monitor := self._monitor()):
            return
        self._remember_desktop()
        if mode == "windowed":
            self._leave_screen(monitor, resolution)
            return
        self._filling = mode
        # A changed resolution must be given back with the focus. On Windows it would also stay above all others.
        gives_way = mode == "fullscreen" or sys.platform == "win32"
        glfw.set_window_attrib(self._handle, glfw.AUTO_ICONIFY, gives_way)
        size = resolution if resolution and mode == "fullscreen" else self._desktop.size
        glfw.set_window_monitor(self._handle, monitor, 0, 0, *size, self._desktop.refresh_rate)

    def _leave_screen(self, monitor: Any, resolution: Size | None) -> None:
        place, size = self._place, self._size
        if resolution and resolution != size:
            (x, y), (width, height) = glfw.get_monitor_pos(monitor), self._desktop.size
            size = min(resolution[0], width), min(resolution[1], height)
            place = x + (width - size[0]) // 2, y + (height - size[1]) // 2
            glfw.restore_window(self._handle)  # a maximised window keeps its size
        elif self.mode == "windowed":
            return
        glfw.set_window_monitor(self._handle, None, *place, *size, glfw.DONT_CARE)  # type: ignore[arg-type]

    def _remember_desktop(self) -> None:
        """Note what to come back to, unless the window has left it already."""
        if self.mode == "windowed" and (monitor := self._monitor()):
            self._place, self._size = glfw.get_window_pos(self._handle), glfw.get_window_size(self._handle)
            self._desktop = glfw.get_video_mode(monitor)

    def _monitor(self) -> Any:
        """The screen that the window fills, or that has its middle, or the main one. False if there is none."""
        if filled := glfw.get_window_monitor(self._handle):
            return filled
        (x, y), (width, height) = glfw.get_window_pos(self._handle), glfw.get_window_size(self._handle)
        for monitor in glfw.get_monitors():
            (left, top), size = glfw.get_monitor_pos(monitor), glfw.get_video_mode(monitor).size
            if 0 <= x + width // 2 - left < size.width and 0 <= y + height // 2 - top < size.height:
                return monitor
        return glfw.get_primary_monitor()
