"""Zombie House in the launcher: going on, choosing a level, and the endless mode."""

import functools
from typing import TYPE_CHECKING

from engine.app.game import Game
from engine.scene.overlay import Shape
from engine.ui.menus import Badge, Button, Choice, Page, Paragraph, Widget
from game.common.clock import clock
from game.house import wording as house
from game.house.campaign import DIFFICULTIES, LAST_LEVEL
from game.house.launch import BINDINGS, HouseSetup, house_game
from game.shell.entries.entry import Entry
from game.shell.entries.house.backdrop import backdrop
from game.shell.entries.house.host import HouseHost
from game.shell.entries.house.saves import Best, Saves, Slot
from game.shell.entries.house.wording import level_title, say, situation
from game.shell.file_kinds import FileKind
from game.shell.pages.dialogs import question_page
from game.shell.pages.files import open_map_button
from game.shell.programme import Programme
from game.shell.seeds import new_seed

if TYPE_CHECKING:
    from game.shell.launcher import Launcher
    from game.shell.session import Session


class HouseEntry(Entry):
    """Its first button always plays: the game that was left, or else the next level."""

    name, bindings, words = "house", BINDINGS, house.say

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.saves = Saves()
        session.stores += self.saves.stores

    def backdrop(self) -> Game:
        """A level with several lives in it."""
        return backdrop()

    def host(self, game: Game, by_player: bool) -> HouseHost:
        """Such a game has a slot of its own."""
        return HouseHost(self, Slot.CUSTOM if by_player else None)

    def widgets(self, launcher: "Launcher") -> list[Widget]:
        """Play, the campaign's levels, and the endless mode."""
        level, menu = self.saves.furthest_open, launcher.menu
        start = functools.partial(self._start, launcher, level)
        return [
            *(
                self._resume_button(launcher, self.saves.latest)
                or [Button(say("play"), start, detail=level_title(level), first=True)]
            ),
            Button(say("campaign.title"), lambda: menu.push(lambda: self._campaign_page(launcher))),
            Button(say("endless.title"), lambda: menu.push(lambda: self._endless_page(launcher))),
            open_map_button(launcher, FileKind.HOUSE_MAP),
        ]

    def _campaign_page(self, launcher: "Launcher") -> Page:
        bests, furthest = self.saves.bests(), self.saves.furthest_open
        resume = self._resume_button(launcher, Slot.CAMPAIGN)
        levels = [
            Button(
                level_title(level) if level <= furthest else say("campaign.locked", number=level),
                functools.partial(self._start, launcher, level),
                badges=_badges(bests.get(level)) if level <= furthest else [],
                help=_level_help(level, bests.get(level))
                if level <= furthest
                else say("campaign.unlock", number=level - 1),
                enabled=level <= furthest,
                first=level == furthest and not resume,
            )
            for level in range(1, LAST_LEVEL + 1)
        ]
        widgets = [*resume, self._difficulty_choice(), *levels]
        return Page(say("campaign.title"), widgets, subtitle=say("campaign.badges"))

    def _endless_page(self, launcher: "Launcher") -> Page:
        resume = self._resume_button(launcher, Slot.ENDLESS)
        start = functools.partial(self._start, launcher, LAST_LEVEL + 1)
        widgets = [
            Paragraph(say("endless.best", count=self.saves.nights_survived()), quiet=True),
            *resume,
            Button(say("endless.start"), start, first=not resume),
            self._difficulty_choice(),
        ]
        return Page(say("endless.title"), widgets, subtitle=say("endless.blurb"))

    def _difficulty_choice(self) -> Widget:
        chosen, names = (
            self.saves.progress.difficulty,
            {name: house.say(f"difficulty.{name}") for name in DIFFICULTIES},
        )
        return Choice(
            say("difficulty"), names, chosen, self.saves.choose, help=house.say(f"difficulty_note.{chosen}")
        )

    def _resume_button(self, launcher: "Launcher", slot: Slot | None) -> list[Widget]:
        if slot is None or not (saved := self.saves.unfinished[slot]).setup:
            return []

        def resume() -> None:
            if game := self.saves.resumed(slot):
                launcher.start(Programme(game, HouseHost(self, slot)))

        where = situation(saved.level, saved.life, saved.setup.difficulty, saved.won)
        return [Button(say("resume.label"), resume, detail=where, first=True)]

    def _start(self, launcher: "Launcher", level: int) -> None:
        """Start a level in a new house, after asking if that would lose past lives or nights survived."""
        slot = Slot.CAMPAIGN if level <= LAST_LEVEL else Slot.ENDLESS
        game = house_game(HouseSetup(new_seed(), level, difficulty=self.saves.progress.difficulty))
        start = functools.partial(launcher.start, Programme(game, HouseHost(self, slot)))
        saved = self.saves.unfinished[slot]
        if (saved.life > 1 and not saved.won) or saved.level + saved.won > LAST_LEVEL + 1:
            text = say("abandon.text", level=level_title(saved.level), life=saved.life)
            launcher.menu.push(lambda: question_page(say("abandon.title"), text, say("abandon.yes"), start))
        else:
            start()


def _badges(best: Best | None) -> list[Badge]:
    """The signs that the results and the HUD use: a tick for a par, and a star for the relic."""
    *pars, relic = (best.within_par_lives, best.within_par_time, best.relic) if best else (False,) * 3
    return [*(Badge(Shape.TICK if met else Shape.DISC, met) for met in pars), Badge(Shape.STAR, relic)]


def _level_help(level: int, best: Best | None) -> str:
    if best is None:
        return house.level_teaser(level)
    return say("campaign.best", count=best.lives, time=clock(best.seconds))
