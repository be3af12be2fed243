"""A newcomer with a keyboard and a mouse, who knows where things are and otherwise only what the prompts say."""

import math

import numpy as np

from engine.input.controls import Controls
from engine.input.events import Motion, Press
from engine.ui.audience import audience
from engine.ui.prompts import Prompts
from game.city.controls import BINDINGS
from game.city.rules.events import GIVEN
from game.city.rules.masonry.blocks import NOTE, STANDING, Blocks
from game.city.rules.things.kinds import NAMES, RESTING
from game.city.rules.things.stock import place_of
from game.city.simulation import CitySimulation
from game.city.view.hud.prompts import offers_to, prompts_for
from game.city.walker import Streets
from tests.city.things.handling import aim_at
from tests.city.world.wandering import atlas


class Newcomer:
    def __init__(self):
        self.city, self.controls = CitySimulation(atlas()), Controls(BINDINGS)
        self.client, self.heard = self.city.client, []
        self.streets = Streets(self.client.sectors.values())
        self.controls.feed(Motion(1, 1))
        self.degrees_a_pixel = self.controls.command()[2:4]
        self.keys = {audience.prompt(action): slots[0] for action, slots in BINDINGS.inputs.items()}

    def tick(self, *keys):
        for key in keys:
            self.controls.feed(Press(key, True))
        self.heard += self.city.step(self.controls.command())["kind"].tolist()
        for key in keys:
            self.controls.feed(Press(key, False))

    def wait(self, ticks):
        for _ in range(ticks):
            self.tick()

    def turn(self, heading, pitch=0.0):
        player, (turn, tilt) = self.client.player, self.degrees_a_pixel
        left = (heading - float(player["heading"]) + 180) % 360 - 180
        self.controls.feed(Motion(left / turn, (pitch - float(player["pitch"])) / tilt))

    @property
    def here(self):
        return place_of(self.client.player)[::2]

    def nearest(self, name):
        things = self.client.things
        things = things[(things["kind"] == NAMES.index(name)) & (things["state"] == RESTING)]
        return min(things, key=lambda thing: math.dist(place_of(thing)[::2], self.here))

    def obeys(self, words):
        """Presses the key that is shown beside these words, if they are on the screen."""
        for prompt in prompts_for(self.client, offers_to(self.client)):
            if prompt.text == words and prompt.key:
                self.tick(self.keys[prompt.key])
                self.wait(140)
                return True
        return False

    def go(self, goal, until):
        """`goal` gives a place, which may move."""
        way = []
        for tick in range(6000):
            if until():
                return
            if tick % 30 == 0:
                way = self.streets.way(self.here, goal())[1:-1]
            if way and math.dist(self.here, way[0]) < 0.5:
                del way[0]
            x, z = way[0] if way else goal()
            self.turn(math.degrees(math.atan2(self.here[1] - z, x - self.here[0])))
            is_held_up = tick % 90 > 60 and math.hypot(*self.client.player[["vx", "vz"]].tolist()) < 1.7
            self.tick("w", *["left_shift"] * (math.dist(self.here, goal()) > 3), *["d"] * is_held_up)
        raise AssertionError(f"never got from {self.here} to {goal()}")

    def fetch(self, name, words):
        self.go(lambda: place_of(self.nearest(name))[::2], lambda: self.obeys(words))
        assert self.client.player["holding"]


def test_a_jar_a_window_a_shard_a_gift_and_a_quarry_wall(monkeypatch):
    monkeypatch.setattr(audience, "prompt", Prompts(BINDINGS).prompt)
    bot = Newcomer()
    client = bot.client

    bot.fetch("jar", "Pick up the jar")
    jar, pane = int(client.player["holding"]), bot.nearest("pane").copy()
    heading, (x, _, z) = math.radians(pane["heading"]), place_of(pane)
    spot = x + 2.2 * math.cos(heading), z - 2.2 * math.sin(heading)
    bot.go(lambda: spot, lambda: math.dist(bot.here, spot) < 0.4)
    for _ in range(20):
        bot.turn(*aim_at(client.player, place_of(pane)))
        bot.tick()
    assert bot.obeys("Throw the jar")
    assert NAMES[client.things["kind"][client.things["id"] == pane["id"]][0]] == "broken_pane"
    assert jar not in client.things["id"]

    bot.fetch("shard", "Pick up the shard")
    shard = int(client.player["holding"])

    def somebody():
        people = client.people[1:]
        people = people[(people["id"] != 0) & (people["holding"] == 0) & (people["fear"] == 0)]
        people = people[(people["radius"] > 0) & (np.hypot(people["vx"], people["vz"]) < 0.1)]
        places = (place_of(person)[::2] for person in people)
        return min(places, key=lambda place: math.dist(place, bot.here))

    bot.go(somebody, lambda: bot.obeys("Give them the shard"))
    assert GIVEN in bot.heard and not client.player["holding"] and shard in client.people["holding"]

    bot.fetch("charge", "Pick up the powder keg")
    quarry = client.sector
    wall = np.add(quarry.masonry[3].corner[::2], (3, -0.5)).tolist()
    bot.go(lambda: wall, lambda: bot.obeys("Light it against the wall"))
    bot.go(lambda: (wall[0], wall[1] - 7), lambda: bot.here[1] < wall[1] - 6)
    bot.wait(420)
    assert np.count_nonzero(Blocks.of(quarry, client.notes[quarry.key].get(NOTE)).states != STANDING) > 10
    assert NAMES.index("lit_charge") not in client.things["kind"]
