"""`Guide`: the one piece of advice that fits the moment, from a first step to the quarry."""

import math
from typing import NamedTuple

import numpy as np

from engine.sim.events import Events
from engine.sim.tick import TICK, TICKS_PER_SECOND
from engine.ui.audience import audience
from game.city.client import CityClient
from game.city.controls import RUN
from game.city.plan.sector import Point
from game.city.rules.masonry.events import EXPLODED, FUSE_LIT, FUSE_TICKS
from game.city.rules.things import actions
from game.city.rules.things.events import BROKE
from game.city.rules.things.offers import Offer, kind_held
from game.city.view.hud.prompts import say

NEW_FOR = 10 * 60 * TICKS_PER_SECOND  # of a city's life, after which its player needs no teaching
WALKED, RAN = 2.5, 5.0  # metres that show that it has been learned
PATIENCE = 40 * TICKS_PER_SECOND  # for a lesson that is not taken up
GATE_WITHIN, FUSE_WITHIN, QUARRY_WITHIN = 8.0, 12.0, 22.0  # metres
LESSONS = "walk", "run", "take", "break", "quarry"


class Advice(NamedTuple):
    """It may name keys, and point to a place."""

    text: str
    keys: tuple[str, ...] = ()
    goal: Point | None = None
    is_warning: bool = False


class Guide:
    """Lessons come in order, and any that the player has found out for themselves is passed over."""

    def __init__(self, client: CityClient) -> None:
        self._client, self._to_learn = client, list(LESSONS)
        self._walked = self._ran = 0.0
        self._waited, self._has_blasted = 0, False
        self._fuse: tuple[Point, float] = (0.0, 0.0), -math.inf  # where the last was lit, and when

    def observe(self, events: Events) -> None:
        """Follow a tick."""
        client, kinds = self._client, events["kind"].tolist()
        if FUSE_LIT in kinds:
            self._fuse = events[["x", "z"]][kinds.index(FUSE_LIT)].tolist(), client.tick
        if EXPLODED in kinds:
            self._has_blasted, self._fuse = True, (self._fuse[0], -math.inf)
        if not self._to_learn:
            return
        player = client.player
        stride = math.hypot(player["vx"], player["vz"]) * TICK
        self._walked, self._ran = self._walked + stride, self._ran + stride * bool(player["buttons"] & RUN)
        learned = {
            "walk": self._walked > WALKED,
            "run": self._ran > RAN,
            "take": bool(player["holding"]),
            "break": BROKE in kinds,
            "quarry": self._has_blasted or client.tick > NEW_FOR,
        }
        first, self._waited = self._to_learn[0], self._waited + 1
        learned[first] |= first != "quarry" and self._waited > PATIENCE
        self._to_learn = [each for each in self._to_learn if not learned[each] and client.tick <= NEW_FOR]
        self._waited *= first in self._to_learn

    def advice(self, offered: list[Offer]) -> Advice | None:
        """Danger comes first, then whatever puzzles, then lessons."""
        client = self._client
        here, (fuse, lit) = (float(client.player["x"]), float(client.player["z"])), self._fuse
        if 0 <= client.tick - lit < 2 * FUSE_TICKS and math.dist(here, fuse) < FUSE_WITHIN:
            return Advice(say("advice.stand_clear"), (audience.prompt("run"),), is_warning=True)
        for gate in client.plan.gates:
            if not gate.title and math.dist(here, gate.position[::2]) < GATE_WITHIN:
                return Advice(_fault_in_words(gate.fault) if gate.fault else say("advice.gate"))
        deeds = {offer.deed for offer in offered}
        if "light" in deeds and client.sector and client.sector.masonry:
            return Advice(say("advice.wall"))
        if not self._to_learn or "blast" in deeds:
            return None
        return self._lesson(self._to_learn[0], here)

    def _lesson(self, lesson: str, here: Point) -> Advice | None:
        if lesson == "walk":
            return Advice(
                say("lesson.walk"), tuple(map(audience.prompt, ("forward", "left", "back", "right")))
            )
        if lesson == "run":
            return Advice(say("lesson.run"), (audience.prompt("run"),))
        quarry = next((sector for sector in self._client.sectors.values() if sector.masonry), None)
        kegs = quarry.objects["position"][quarry.objects["kind"] == "charge"] if quarry else np.empty((0, 3))
        held = kind_held(self._client.player, self._client.things)
        if len(kegs) and not actions.AFFORDS[actions.LIGHT, held]:
            goal = tuple(kegs[0, ::2].tolist())
            if (away := math.dist(here, goal)) < QUARRY_WITHIN and self._client.sector is quarry:
                return Advice(say("lesson.keg"), goal=goal)
            if lesson == "quarry":
                return Advice(say("lesson.quarry", metres=5 * round(away / 5)), goal=goal)
        return None if lesson == "quarry" else Advice(say(f"lesson.{lesson}"))


def _fault_in_words(fault: str) -> str:
    """A reader's message is in English, so other languages give its place, and the command that tells the rest."""
    place, _, cause = fault.partition(": ")
    file, _, line = place.partition(", line ")
    told = say("advice.broken_line" if line else "advice.broken_file", file=file, line=line)
    return f"{told} {cause}" if audience.language == "en" else f"{told} {say('advice.check')}"
