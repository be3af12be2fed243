"""`Library`: the unchanging part of sectors, built ahead of need and kept for a while."""

import functools
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from engine.core.errand import Errand
from engine.sectors.graph import Key

Content = TypeVar("Content")


class Library(Generic[Content]):
    """Builds one sector at a time in the background, and holds the `room` that were last asked for.

    It is no part of any state, so a server and a client in one process may share it.
    """

    def __init__(self, build: Callable[[Key], Content], room: int) -> None:
        """`build` must give the same for the same key, on any thread."""
        self._build, self._room = build, room
        self._built: dict[Key, Content] = {}
        self._building: tuple[Key, Errand[Content]] | None = None

    def __contains__(self, key: Key) -> bool:
        return key in self._built

    def __len__(self) -> int:
        return len(self._built)

    def get(self, key: Key) -> Content:
        """A sector, now: if it is not ready, this waits for it."""
        if self._building and self._building[0] == key:
            self._collect(*self._building)
        self._hold(key, self._built[key] if key in self._built else self._build(key))
        return self._built[key]

    def prepare(self, keys: Iterable[Key]) -> None:
        """Work toward having these, in order. Call it again and again: it never waits."""
        if self._building:
            if not self._building[1].is_done():
                return
            self._collect(*self._building)
        for key, _ in zip(keys, range(self._room), strict=False):
            if key not in self._built:
                self._building = key, Errand(functools.partial(self._build, key))
                return
            self._hold(key, self._built[key])

    def _collect(self, key: Key, errand: Errand[Content]) -> None:
        self._building = None
        self._hold(key, errand.result())

    def _hold(self, key: Key, content: Content) -> None:
        self._built.pop(key, None)
        self._built[key] = content
        if len(self._built) > self._room:
            del self._built[next(iter(self._built))]
