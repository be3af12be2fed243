"""Notices that a running definition has been saved, and reads it again."""

from typing import TYPE_CHECKING

from engine.assets.stamps import Stamp, stamp_of
from engine.core.errors import UserError
from engine.sim.tick import Command
from game.arcade.launch import game_of, read_game
from game.arcade.wording import WORDS_FILE

if TYPE_CHECKING:
    from engine.rules.definition import Definition

LOOKS_EVERY = 0.2  # seconds


class Watch:
    """Follows a definition's file and those that it names. `fault` is what is wrong with the last save, if anything."""

    def __init__(self, definition: "Definition") -> None:
        self._path = definition.path
        self.fault: UserError | None = None
        self._files = [
            str(path) for path in (definition.path, definition.folder / WORDS_FILE, *definition.files)
        ]
        self._read = self._seen = self._stamps()
        self._waited = 0.0

    def poll(self, seconds: float, seed: int, level: int) -> "Definition | None":
        """The new definition, if a sound one has been saved. It has been tried for a tick of `level`, or of its last.

        A file must be the same on two looks, since an editor may empty or remove it on the way to saving it.
        """
        self._waited += seconds
        if self._waited < LOOKS_EVERY:
            return None
        before, self._seen, self._waited = self._seen, self._stamps(), 0.0
        if self._seen != before or self._seen == self._read:
            return None
        self._read = self._seen
        try:
            definition = read_game(self._path)
            game_of(definition, seed, min(level, len(definition.levels))).start().step(Command())
        except UserError as error:
            if not self.fault:  # the cure may be to add a file, which changes only its folder
                self._files.append(str(self._path.parent))
                self._read = self._seen = [*self._seen, stamp_of(self._files[-1])]
            self.fault = error
            return None
        return definition

    def _stamps(self) -> list[Stamp]:
        return [*map(stamp_of, self._files)]
