"""A player who presses anything, at any moment. `WANDERING_FRAMES` makes the walk longer."""

import os
import random
from unittest.mock import patch

from engine.input.events import Drop, FocusLost, GamepadChange, Lean, Motion, Pointer, Press, Scroll
from engine.ui.menus.intents import INTENTS
from game.shell.entries.house.host import HouseHost
from game.shell.entries.house.saves import Saves
from game.shell.replaying.transport import Transport
from game.shell.settings import Choices
from tests.shell.test_saves import campaign_level
from tests.shell.visiting import visit

FRAMES, SEED = int(os.environ.get("WANDERING_FRAMES", "200")), int(os.environ.get("WANDERING_SEED", "1"))
NAMES = (*INTENTS, "mouse_left", "mouse_right", "r", "m", "k", "f11", "f3", "left_shift", "pad_y")
SIZES = ((320, 180), (240, 180), (320, 90), (120, 180))


def whim(chance, visitor, litter):
    """One thing that a player might do, as events."""
    screen, name = visitor.screen, chance.choice(NAMES)
    seen = visitor.menu.reading()
    x, y, width, height = chance.choice(seen).box if seen else (0, 0, *screen.size)
    point = Pointer(x + width * chance.random(), y + height * chance.random())
    whims = (
        (40, [Press(name, True), Press(name, False)]),
        (10, [Press(name, chance.random() < 0.5)]),
        (15, [point, Press("mouse_left", True), Press("mouse_left", chance.random() < 0.2)]),
        (10, [point, Motion(chance.gauss(0, 200), chance.gauss(0, 200))]),
        (3, [Scroll(0, chance.gauss(0, 3))]),
        (3, [Lean("pad_left_stick_up", chance.random())]),
        (1, [FocusLost()]),
        (1, [GamepadChange("Pad", chance.random() < 0.5)]),
        (0.5, [Drop((litter,))]),
    )
    return chance.choices([events for _, events in whims], [weight for weight, _ in whims])[0]


def meddle(chance, visitor):
    """What takes too long to come about by chance: a new window size, a death and a win."""
    if chance.random() < 0.03:
        visitor.screen.size = chance.choice(SIZES)
    if isinstance(visitor.attendant, HouseHost) and not visitor.menu.is_open and chance.random() < 0.3:
        simulation = visitor.simulation
        if chance.random() < 0.4 and not simulation.ending and not simulation.won:
            simulation.actors.position[0] = [side + 0.5 for side in simulation.plan.exit]
        for _ in range(chance.randrange(130)):
            visitor.attendant.showing.run.tick()


def test_no_walk_through_the_menus_ends_in_a_fault_or_a_dead_end(home):
    chance, titles, litter = random.Random(SEED), set(), home / "holiday.jpg"
    litter.write_bytes(chance.randbytes(500))

    def scenario(visitor):
        visitor.session.quit = lambda: None
        for _ in range(FRAMES):
            meddle(chance, visitor)
            yield [event for _ in range(chance.randrange(4)) for event in whim(chance, visitor, litter)]
            for _ in range(5):  # out of a kept recording, and any messages over it
                if isinstance(visitor.attendant, Transport):
                    yield from visitor.tap("escape")
            attendant = visitor.attendant
            titles.add(visitor.title)
            if visitor.menu.is_open:
                assert not visitor.screen.captured
                assert visitor.menu.page.can_go_back or visitor.menu.focused
            else:
                assert attendant is not visitor.session.launcher
                assert attendant.speed == 1

    with patch("secrets.randbelow", lambda limit: SEED):
        visit(scenario, first=campaign_level(1), size=SIZES[0])
    assert len(titles) > 3, titles
    saves, choices = Saves(), Choices({})
    assert saves.resumed(saves.latest)
    assert not any(store.take_notices() for store in (*saves.stores, choices.store))
