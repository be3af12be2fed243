"""Attends a definition in play: keeps its scores, shows its result, and reloads it when its file is saved."""

import datetime
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from engine.app.attendant import Showing
from engine.app.game import Game
from engine.core.errors import UserError
from engine.scene.overlay import joined
from engine.scene.scene import Scene, Viewport
from engine.ui.canvas import Canvas
from engine.ui.menus import Button, Figure, Figures, Heading, Page, Widget
from engine.ui.phrasebook import number
from engine.ui.theme import AMBER, BODY, HINT, INK
from game.arcade.launch import game_of
from game.arcade.reloading import Watch
from game.arcade.scores import Score, Standing, score_of
from game.arcade.wording import Translations, level_text, say
from game.shell import wording as shell
from game.shell.host import Host
from game.shell.pages.recordings import keep_button
from game.shell.programme import Programme

if TYPE_CHECKING:
    from game.arcade.guarded import GuardedPlay
    from game.arcade.view.view import WellView
    from game.shell.entries.well.entry import WellEntry

RESULT_DELAY = 2.5  # seconds, for which the banner shows first
_LONGEST_FAULT = 600  # characters


class WellHost(Host):
    """A score is entered when its game ends, or is left. One that a reload cuts short is not."""

    entry: "WellEntry"

    def __init__(self, entry: "WellEntry", game: Game) -> None:
        super().__init__(entry)
        self._file, self._seed = game.setup["file"], game.setup["seed"]
        self._watch: Watch | None = None
        self._ended_for, self._is_entered = 0.0, False
        self._best = 0  # before this game

    @property
    def plays_on(self) -> bool:
        """Whether the result is showing."""
        return self._ended_for >= RESULT_DELAY

    @property
    def _play(self) -> "GuardedPlay":
        return cast("GuardedPlay", self.showing.run.simulation)

    def begin(self, showing: Showing) -> None:
        """From now on, a fault in the rules is shown and does not close the window."""
        super().begin(showing)
        self._play.attended = True
        if self._watch is None:
            self._watch, self._best = Watch(self._play.definition), self._record()
            self._translate = Translations(self._play.definition.folder)
        cast("WellView", showing.view).hud.best = self._best

    def update(self, seconds: float) -> None:
        """Follow the game and its file."""
        play, was_showing = self._play, self.plays_on
        self.entry.scores.reach(self._file, play.level)
        if play.finished:
            self._enter_score()
        elif self._ended_for:  # another game has begun
            self._is_entered, self._best = False, self._record()
            cast("WellView", self.showing.view).hud.best = self._best
        self._ended_for = self._ended_for + max(seconds * self.speed, 1e-9) if play.finished else 0.0
        if self.plays_on and not was_showing:
            self.menu.replace(self._result_page)
        elif was_showing and not self.plays_on:
            self.menu.close()
        self._reload_if_saved(seconds)
        super().update(seconds)
        self.wants_pointer = True  # no game steers by it, and an author needs it to reach their editor

    def viewport(self, viewport: Viewport) -> Viewport:
        """The board makes way for any menu."""
        return replace(viewport, hud=False, cinematic=True) if self.menu.is_open else viewport

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """A fault stays on top of everything until the file is mended."""
        scene, saved = super().decorate(scene, size), self._watch and self._watch.fault
        if fault := saved or self._play.fault:
            _draw_fault(canvas := Canvas(size), say("faulty.saved" if saved else "faulty.stopped"), fault)
            scene = replace(scene, overlay=joined(scene.overlay, canvas.overlay()))
        return scene

    def end(self) -> None:
        """Keep the score of a game that is left."""
        self._enter_score()

    def situation(self) -> str:
        """The game and the level."""
        return say("situation", title=self._translate(self.showing.game.title), level=self._play.level)

    def pause_widgets(self) -> list[Widget]:
        """A fresh start at the level, and a recording."""
        return [
            Button(say("restart"), lambda: self.showing.controls.tap("restart"), closes=True),
            keep_button(self),
        ]

    def leaving_note(self) -> str:
        """That the score is kept, if there is one."""
        return say("leaving") if score_of(self._play) else ""

    def _record(self) -> int:
        return max((score.points for score in self.entry.scores.standing(self._file).scores), default=0)

    def _enter_score(self) -> None:
        if not self._is_entered and (points := score_of(self._play)):
            self.entry.scores.enter(
                self._file, Score(points, self._play.level, datetime.date.today().isoformat())
            )
        self._is_entered = True

    def _reload_if_saved(self, seconds: float) -> None:
        assert self._watch
        told = self._watch.fault
        if definition := self._watch.poll(seconds, self._seed, self._play.level):
            game = game_of(definition, self._seed, min(self._play.level, len(definition.levels)))
            host, self._is_entered = WellHost(self.entry, game), True
            host.menu.toast(say("reloaded", name=definition.path.name))
            for warning in definition.warnings:
                print(warning, file=sys.stderr)
            self.session.go_to(Programme(game, host))
        elif self._watch.fault not in (told, None):
            print(self._watch.fault, file=sys.stderr)

    def _result_page(self) -> Page:
        play, points = self._play, score_of(self._play)
        figures = [Figure(say("level"), level_text(play))]
        if points is not None:
            is_record = points > self._best
            figures.insert(
                0, Figure(say("score"), number(points, ",d"), say("record") * is_record, is_record)
            )
        table = score_rows(self.entry.scores.standing(self._file))
        return Page(
            say(f"ending.{play.status}"),
            [
                Figures(figures),
                Button(say("again"), lambda: self.showing.controls.tap("again")),
                Button(shell.say("main_menu"), lambda: self.session.go_to(None)),
                *[Heading(say("scores"))] * bool(table),
                *table,
            ],
            subtitle=self._translate(self.showing.game.title),
            can_go_back=False,
        )


def score_rows(standing: Standing) -> list[Widget]:
    """The table of a game's best scores."""
    return [
        Button(
            say("score_row", place=place, points=score.points),
            note=say("score_note", level=score.level, day=score.day),
        )
        for place, score in enumerate(standing.scores, 1)
    ]


def _draw_fault(canvas: Canvas, heading: str, fault: UserError) -> None:
    width, text = min(canvas.width - 40, 820), str(fault)[-_LONGEST_FAULT:]
    height = 56 + len(canvas.wrap(text, HINT, width - 32)) * HINT.leading
    x, y = (canvas.width - width) / 2, canvas.height - height - 50
    canvas.box((x, y, width, height), INK, 0.94, rounding=6)
    canvas.box((x, y, width, height), AMBER, 0.9, rounding=6, outline=2)
    canvas.text(heading, x + 16, y + 30, BODY._replace(weight=600, colour=AMBER), width=width - 32)
    canvas.paragraph(text, x + 16, y + 42, width - 32, HINT)
