"""The doorways that lead to the other games."""

import math
from typing import Any

from game.city.controls import USE
from game.city.plan.kinds import Feature
from game.city.plan.sector import Sector
from game.city.rules.events import TALK, WENT_THROUGH_DOORWAY, emit
from game.city.rules.system import System

WITHIN = 1.8  # metres in front
FACING = 0.5  # the cosine of the most that one may be turned away


def doorway_before(sector: Sector, person: Any) -> int | None:
    """The index in `kinds.GAMES` of the doorway that somebody stands at and faces."""
    for doorway in sector.features[sector.features["kind"] == int(Feature.DOORWAY)]:
        (x, _, z), (out_x, out_z) = doorway["position"], doorway["facing"]
        east, south, heading = person["x"] - x, person["z"] - z, math.radians(person["heading"])
        is_before = 0 <= east * out_x + south * out_z <= WITHIN
        is_abreast = abs(east * out_z - south * out_x) <= doorway["width"] / 2 + person["radius"]
        if is_before and is_abreast and math.sin(heading) * out_z - math.cos(heading) * out_x >= FACING:
            return int(doorway["variant"])
    return None


class Doorways(System):
    """The city only tells of a player's going through. Their own shell starts the other game."""

    name = "doorways"

    def before_moving(self) -> None:
        """A use of a doorway is a use of nothing else."""
        world = self.world
        for row in world.players.values():
            player = world.people.rows[row]
            if player["pressed"] & USE:
                game = doorway_before(world.sectors[player["slot"]], player)
                if game is not None:
                    player["pressed"] ^= USE
                    place = float(player["x"]), float(player["y"]), float(player["z"])
                    emit(world.log, WENT_THROUGH_DOORWAY, int(player["id"]), game, 0.0, place, TALK)

    def rehearse(self) -> None:
        """An event that a full log drops."""
        emit(self.world.log._replace(rows=self.world.log.rows[:0]), 0, 0, 0, 0.0, (0.0, 0.0, 0.0), 0)
