"""Attends a dungeon game in play: keeps it for another day, and takes its wins into the bests."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, NamedTuple

from engine.sim.snapshot import Snapshot
from engine.ui.menus import Button, Figure, Widget
from game.shell import wording as shell
from game.shell.entries.dungeons.logbook import Unfinished, slot_of
from game.shell.entries.dungeons.wording import say
from game.shell.host import Host
from game.shell.pages.recordings import keep_button
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.shell.entries.dungeons.entry import DungeonEntry


class Standing(NamedTuple):
    """How far a game has got."""

    gathered: int
    wanted: int
    is_over: bool
    won_in: int | None  # ticks, or moves


class DungeonHost(Host, ABC):
    """A game is kept from the first thing that is gathered: at each of them, at a pause, and on leaving."""

    entry: "DungeonEntry"
    dungeon: str  # a shipped one's name, or none. `begin` sets this and the next
    way: str

    def __init__(self, entry: "DungeonEntry", slot: str | None) -> None:
        """With no `slot`, nothing is saved."""
        super().__init__(entry)
        self.slot = slot
        self._standing: Standing | None = None
        self._earlier_best: int | None = None

    @abstractmethod
    def standing(self) -> Standing:
        """As it is now."""

    @abstractmethod
    def again_button(self) -> Widget:
        """Starts the dungeon anew."""

    def snapshot(self) -> Snapshot:
        """What the game is taken up from."""
        return self.showing.run.simulation.snapshot()

    def update(self, seconds: float) -> None:
        """Follow what the last frame's ticks did."""
        self._follow()
        super().update(seconds)

    def pause(self) -> None:
        """Save too, since a pause often ends with the computer being turned off."""
        super().pause()
        self.end()

    def end(self) -> None:
        """Keep the game for another day."""
        self._follow()
        if self._is_worth_keeping():
            self._save()

    def pause_widgets(self) -> list[Widget]:
        """A fresh start, and a recording."""
        return [self.again_button(), keep_button(self)]

    def leaving_note(self) -> str:
        """That nothing is lost."""
        return say("kept") if self._is_worth_keeping() else ""

    def following(self, dungeon: str) -> Programme:
        """The next dungeon, played in the same way."""
        return self.entry.programme(dungeon, self.way)

    def effort_figure(self, label: str, value: str) -> Figure:
        """For a result: what the game took, against the best before it."""
        won_in, best = self.standing().won_in, self._earlier_best
        if won_in is None or best is None:
            return Figure(label, value)
        note = say("new_best") if won_in < best else say("best", best=self.entry.written(best))
        return Figure(label, value, note, won_in < best)

    def ways_on(self, *own: Widget) -> list[Widget]:
        """For a result: any next dungeon, the game's `own` buttons, and the way out."""
        dungeons, session = self.entry.dungeons, self.session
        leads_on = self.dungeon and self.standing().won_in is not None
        later = dungeons[dungeons.index(self.dungeon) + 1 :] if leads_on else ()
        onward = [
            Button(
                say("next"),
                lambda: session.go_to(self.following(later[0])),
                detail=self.entry.dungeon_title(dungeon),
            )
            for dungeon in later[:1]
        ]
        return [
            *onward,
            *own,
            self.again_button(),
            keep_button(self),
            Button(shell.say("main_menu"), lambda: session.go_to(None)),
        ]

    def _follow(self) -> None:
        before, self._standing = self._standing, self.standing()
        if before in (None, self._standing) or not self.slot:
            return
        if self.dungeon and self._standing.won_in is not None:
            slot = slot_of(self.dungeon, self.way)
            self._earlier_best = self.entry.logbook.pages.bests.get(slot)
            self.entry.logbook.note(slot, self._standing.won_in)
        self._save()

    def _is_worth_keeping(self) -> bool:
        standing = self.standing()
        return bool(self.slot and standing.gathered and not standing.is_over)

    def _save(self) -> None:
        assert self.slot
        setup, (gathered, wanted, *_) = self.showing.game.setup, self.standing()
        left = Unfinished(setup, self.snapshot(), self.dungeon, gathered, wanted)
        self.entry.logbook.keep(self.slot, left if self._is_worth_keeping() else None)
