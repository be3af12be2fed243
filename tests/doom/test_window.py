"""The board, the panel and the sounds, and whole visits by each device alone."""

import subprocess
import sys

import numpy as np
import pytest

from engine.core import kernels
from engine.core.folders import saves_folder
from engine.input.events import Pointer
from engine.scene.scene import Viewport
from engine.sim.events import JUMP
from engine.sim.tick import Command
from engine.ui.audience import audience
from engine.ui.canvas import Canvas
from engine.ui.direction import plain
from game.doom.choices import Order
from game.doom.demonstration import backdrop
from game.doom.launch import BINDINGS, BUTTONS, game_on
from game.doom.rules import Human
from game.doom.view.panel import button_boxes
from game.doom.view.sounds import BANK
from game.shell.entries.dungeons.logbook import Logbook, Pages
from game.shell.programme import Programme
from game.shell.replaying.transport import Transport
from tests.doom.talking import COINS, TO_WIN, dungeon, player
from tests.running import ROOT
from tests.shell.visiting import visit


class Watcher:
    def __init__(self, text, bot="none"):
        game = game_on(dungeon(text), 0, bot)
        self.simulation = game.start()
        self.view, self.sounds = game.make_view(self.simulation, 0.3), game.make_sounds(self.simulation)
        self.heard = set()
        self.take(JUMP)

    def take(self, events):
        self.view.observe(events)
        self.heard |= {
            BANK.sounds[cue].path.stem.rpartition("_")[0] for cue in self.sounds.hear(events).cues["sound"]
        }

    @property
    def scene(self):
        return self.view.scene(1.0, Viewport(1600, 480, 0.3))

    def press(self, *orders, ticks=20):
        for order in orders:
            for tick in range(ticks):
                self.take(self.simulation.step(Command(buttons=BUTTONS[order] * (tick == 0))))

    def tiles(self):
        """The brightness of each that is drawn."""
        still = [batch for batch in self.scene.batches if batch.palettes is None]
        rows = [
            (place[::2, 3], tint)
            for batch in still
            for place, tint in zip(batch.transforms, batch.tints, strict=True)
        ]
        return {tuple(np.floor(place).astype(int).tolist()): float(tint[0]) for place, tint in rows}

    def figures(self):
        return sum(
            len(batch.transforms)
            for batch in self.scene.batches
            if batch.palettes is not None and not batch.ghost
        )


def test_what_look_shows_is_lit_what_it_showed_is_dimmed_and_the_rest_is_not_drawn():
    watcher = Watcher("P.........E")
    watcher.press(*[Order.EAST] * 4)
    tiles = watcher.tiles()
    assert tiles.keys() == {(x, y) for x in range(-2, 7) for y in range(-2, 3)}
    assert all(value == 1 if x >= 2 else 0.2 < value < 0.7 for (x, _), value in tiles.items())


def test_the_bot_is_seen_and_heard_only_in_view():
    watcher = Watcher("EP...\n#####\n####B", "hunter")
    watcher.press(Order.WEST, Order.NORTH)
    assert watcher.figures() == 1 and not {"tread_master", "snarl_master"} & watcher.heard
    watcher = Watcher("EP...\n#####\n####B", "hunter")
    watcher.press(Order.EAST)
    assert watcher.figures() == 2 and {"run_cellar", "snarl_master"} <= watcher.heard


def test_a_vast_map_draws_no_more_than_a_window_of_it():
    watcher = Watcher("\n".join(["E" + "." * 999] * 500 + ["." * 500 + "P"] + ["." * 1000] * 499))
    watcher.simulation.seen[:] = b"\1" * len(watcher.simulation.seen)
    watcher.take(JUMP)
    assert (500, 500) in watcher.tiles() and len(watcher.tiles()) < 700


def play_everything():
    def compiled():
        return {(kernel.__name__, str(types)) for kernel in kernels._kernels for types in kernel.signatures}

    Watcher("P.....E").tiles()
    ready, audience.captions = compiled(), True
    (won := Watcher(COINS)).press(*map(Human.order_in, TO_WIN))
    (lost := Watcher("EPB", "hunter")).press(Order.NORTH, ticks=60)
    assert won.figures() + lost.figures() == 3
    assert {"coins", "unlock", "escape", "bump", "death"} <= won.heard | lost.heard
    assert compiled() == ready, compiled() - ready


def test_no_kernel_is_first_reached_in_play():
    program = "from tests.doom.test_window import play_everything; play_everything()"
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def give(visitor, order):
    if visitor.device == "mouse":
        canvas = Canvas(visitor.screen.size)
        x, y, width, height = np.multiply(button_boxes(canvas)[order], canvas.scale)
        yield [Pointer(x + width / 2, y + height / 2)]
        yield from visitor.tap("mouse_left")
    else:
        slots = BINDINGS.inputs[order.action]
        yield from visitor.tap(slots.pad if visitor.device == "gamepad" else slots.first)
    yield []


@pytest.mark.parametrize("device", ["keyboard", "gamepad", "mouse"])
def test_a_map_of_ones_own_is_chosen_won_and_played_again(tmp_path, monkeypatch, device):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "coins.txt").write_text(COINS + "#######\n#B#")
    (tmp_path / "maps" / "broken.txt").write_text(COINS.replace("E", "."))
    monkeypatch.setattr("game.shell.pages.files.FileChooser._last_folder", tmp_path)
    monkeypatch.setattr("game.shell.entries.dungeons.doom.RESULT_DELAY", 1e-6)

    def scenario(visitor):
        yield []
        yield from visitor.choose("Open a map", "maps", "broken.txt")
        assert "no exit" in visitor.seen("broken.txt").label
        yield from visitor.choose("OK", "coins.txt")
        yield from visitor.until(lambda: visitor.attendant.showing.game.name == "doom")
        yield []
        for line in TO_WIN:
            yield from give(visitor, Human.order_in(line))
        yield from visitor.until(lambda: visitor.title == "Escaped")
        yield from visitor.choose("Play again")
        yield from visitor.until(lambda: visitor.title is None)
        assert (player(visitor.simulation.logic), visitor.simulation.logic.gold) == ((1, 1), 0)
        yield []
        if device == "mouse":  # on the board, at the far east; and then on the reminder of the menu
            yield [Pointer(310, 90)]
            yield from visitor.tap("mouse_left")
            yield from visitor.until(lambda: player(visitor.simulation.logic) == (2, 1))
            yield [Pointer(310, 175)]
            yield from visitor.tap("mouse_left")
            yield from visitor.choose("Resume")
            yield []
        yield from give(visitor, Order.QUIT)
        yield from visitor.until(lambda: visitor.title == "Given up")

    def from_its_own_entry(visitor):
        visitor.session.launcher.entry = visitor.session.entries["doom"]
        return scenario(visitor)

    visit(from_its_own_entry, device)


def test_the_launchers_backdrop_wins_round_after_round():
    simulation, won = backdrop(dungeon(COINS + "#######\n#B#"), 0).start(), set()
    for _ in range(1000):
        simulation.step(Command())
        won |= {simulation.round} if simulation.logic.ending == "escaped" else set()
    assert won >= {0, 1, 2}


def test_gold_is_kept_for_another_day_and_a_win_is_held_against_the_best(monkeypatch):
    monkeypatch.setattr("game.shell.entries.dungeons.doom._shipped", lambda name: dungeon(COINS + "#B#"))
    monkeypatch.setattr("game.shell.entries.dungeons.doom.RESULT_DELAY", 1e-6)
    orders = [Human.order_in(line) for line in TO_WIN]
    half = orders.index(Order.PICKUP) + 1

    def play(orders, *labels):
        def scenario(visitor):
            yield []
            yield from visitor.choose(*labels)
            yield []
            for order in orders:
                yield from give(visitor, order)
            if visitor.simulation.finished:
                yield from visitor.until(lambda: visitor.title == "Escaped")
                notes.append(plain(visitor.menu.page.widgets[0].figures[1].note))

        def from_its_own_entry(visitor):
            visitor.session.launcher.entry = visitor.session.entries["doom"]
            return scenario(visitor)

        visit(from_its_own_entry, size=(160, 90))

    notes, moves = [], sum(line.upper().startswith("MOVE") for line in TO_WIN)
    play([Order.NORTH, *orders[:half]], "Play")
    play(orders[half:], "Continue")
    play(orders, "Dungeons", "The Cellars")
    assert notes == ["", "A new best"]
    assert Logbook("doom", saves_folder() / "doom-progress.save").pages == Pages(
        bests={"cellars hunter": moves}
    )


def test_a_recording_that_is_kept_from_the_pause_menu_is_watched_from_the_launcher():
    def first(session):
        game = game_on(dungeon(COINS), 0, "none")
        return Programme(game, session.entries["doom"].host(game, by_player=True))

    def scenario(visitor):
        yield []
        for order in (Order.EAST, Order.PICKUP):
            yield from give(visitor, order)
        yield from visitor.tap("escape")
        yield from visitor.choose("Keep a recording", "Main menu")
        yield []
        yield from visitor.choose("Recordings")
        yield from visitor.tap("enter")
        yield from visitor.until(lambda: isinstance(visitor.attendant, Transport))
        yield from visitor.until(lambda: visitor.simulation.logic.gold == 1)
        assert visitor.attendant.deck.playback.differs_at is None

    visit(scenario, first=first, size=(160, 90))
