"""The player's best scores and furthest level in each game, kept between visits."""

from typing import TYPE_CHECKING

import msgspec

from engine.core.folders import saves_folder
from engine.core.store import Store
from engine.core.store_formats import CHECKED

if TYPE_CHECKING:
    from engine.rules.play import Play

KEPT = 5


class Score(msgspec.Struct, frozen=True):
    """One game that was played."""

    points: int
    level: int  # that it ended on
    day: str  # as 2027-01-31


class Standing(msgspec.Struct, frozen=True):
    """How the player has done in one game."""

    scores: tuple[Score, ...] = ()  # the best first, and among equals the earliest
    reached: int = 1  # level


class _Saved(msgspec.Struct):
    games: dict[str, Standing] = {}  # by a shipped game's name, or another's path


class ScoreBook:
    """It is read when first wanted, and written after each change."""

    def __init__(self) -> None:
        self.store = Store(saves_folder() / "well-scores.save", _Saved, CHECKED)
        self._saved: _Saved | None = None

    def standing(self, game: str) -> Standing:
        """An empty one, for a game that has not been played."""
        self._saved = self._saved or self.store.load() or _Saved()
        return self._saved.games.get(game, Standing())

    def reach(self, game: str, level: int) -> None:
        """Note that the player has got so far."""
        if level > self.standing(game).reached:
            self._change(game, level, ())

    def enter(self, game: str, score: Score) -> None:
        """Keep a score if it is among the best."""
        self._change(game, score.level, (score,))

    def _change(self, game: str, level: int, new: tuple[Score, ...]) -> None:
        self._saved = self.store.load() or self._saved or _Saved()  # another window may have played meanwhile
        old = self.standing(game)
        scores = sorted((*old.scores, *new), key=lambda score: -score.points)[:KEPT]
        self._saved.games[game] = Standing(tuple(scores), max(old.reached, level))
        self.store.save(self._saved)


def score_of(play: "Play") -> int | None:
    """`game.score`, if the definition has one."""
    return round(play.world.get("game", "score")) if "score" in play.definition.game.values else None
