"""People who stroll straight on, and turn when they are blocked."""

import numpy as np

from engine.core.chance import stream
from game.city.plan.sector import SIDE
from game.city.rules.system import System


class Strollers(System):
    """Each sector starts with the same number."""

    name = "strollers"

    def enter(self, slot: int, share: bytes | None, exact: bool) -> None:
        """Scatter them over the open tiles."""
        sector = self.world.sectors[slot]
        tiles, chance = np.flatnonzero(sector.walkable).tolist(), stream(self.world.seed, *sector.key)
        if not exact and (chosen := chance.sample(tiles, min(len(tiles), 24))):
            places = np.column_stack(np.divmod(chosen, SIDE)[::-1]) + 0.5 + sector.origin
            bodies = [chance.randrange(16, 512) for _ in chosen]
            self.world.add_people(slot, bodies, places, [90.0 * chance.randrange(4) for _ in chosen])

    def before_moving(self) -> None:
        """Turn left a little if the last step came to nothing."""
        people = self.world.people.used
        strolls = (people["id"] != 0) & (people["player"] == 0)
        people["heading"] += 3 * (strolls & (np.hypot(people["vx"], people["vz"]) < 0.9))
        people["heading"] %= 360
        angles = np.radians(people["heading"])
        np.copyto(people["wish_x"], 1.2 * np.cos(angles), where=strolls)
        np.copyto(people["wish_z"], -1.2 * np.sin(angles), where=strolls)
