"""Marks where each pass begins: for a debugger, and to time it. Times are collected frames later, so nothing waits."""

import ctypes
from collections import deque

from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_3_3 import glGetQueryObjectui64v

from engine.render import labels
from engine.render.device import Owner


class PassTimers:
    """Set `report` to a dictionary before a frame, and in time it holds that frame's seconds by pass."""

    def __init__(self, owner: Owner) -> None:
        self.report: dict[str, float] | None = None
        self._owner, self._in_pass, self._running = owner, False, False
        self._spare: list[int] = []
        self._waiting: deque[tuple[int, dict[str, float], str]] = deque()

    def begin(self, name: str) -> None:
        """End the pass before, if any, and start on this one."""
        self._stop()
        labels.open_group(name)
        self._in_pass = True
        if self.report is not None:
            query = self._spare.pop() if self._spare else self._owner.query()
            GL.glBeginQuery(GL.GL_TIME_ELAPSED, query)
            self._waiting.append((query, self.report, name))
            self._running = True

    def end_frame(self) -> None:
        """End the last pass, and fill in the reports of earlier frames as far as the GPU has got."""
        self._stop()
        while self._waiting and _ask(self._waiting[0][0], GL.GL_QUERY_RESULT_AVAILABLE):
            query, report, name = self._waiting.popleft()
            report[name] = _ask(query, GL.GL_QUERY_RESULT) * 1e-9
            self._spare.append(query)

    def _stop(self) -> None:
        if self._running:
            GL.glEndQuery(GL.GL_TIME_ELAPSED)
            self._running = False
        if self._in_pass:
            labels.close_group()
            self._in_pass = False


def _ask(query: int, question: int) -> int:
    answer = ctypes.c_uint64()
    glGetQueryObjectui64v(query, question, ctypes.byref(answer))
    return answer.value
