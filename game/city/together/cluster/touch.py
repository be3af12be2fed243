"""`Touch`: lets people reach over a border, and bump into one another across it.

Only the block that has a thing or a person may change it. So a player who reaches over is lent to that block, by the
usual hand-off and with the button still to be pressed, and does the deed there. They stand where they stood.
"""

import numpy as np

from engine.core.arrays import Ints
from engine.net.cluster.showcase import opaque
from engine.sim.tick import TICKS_PER_SECOND, Command
from game.city.motion.commands import is_busy
from game.city.plan.sector import SIDE
from game.city.rules.tables import PERSON
from game.city.rules.things.hands import Hands
from game.city.rules.things.offers import DEEDS, offers
from game.city.rules.things.sighting import NOTHING, REACH, person_in_reach
from game.city.rules.world import SHUT, World
from game.city.together.cluster.blocks import Blocks
from game.city.together.cluster.fringe import WIDTH, Fringe, joined

STRAYS = WIDTH - REACH  # metres from the border, beyond which a loan ends
LENT_FOR = 2 * TICKS_PER_SECOND  # longer than a deed, and than a client takes to follow its player
TICKS_A_LOOK = 15  # at the doors and masonry of other blocks
LOAN = np.dtype([("until", np.uint32), ("block", np.uint8), ("button", np.uint16)], align=True)
_BUTTONS = sum({button for button, _ in DEEDS.values()})


class Touch:
    """One district's. A loan lies beside its player's record, and so travels and is saved with it."""

    def __init__(self, world: World, hands: Hands, blocks: Blocks, block: int) -> None:
        self._world, self._hands, self._blocks, self._block = world, hands, blocks, block
        self._loans = world.people.beside("loans", LOAN)

    def lent(self) -> dict[int, int]:
        """The rows of players who are on loan, and to which block."""
        people = self._world.people.used
        rows = np.flatnonzero(self._loans["until"][: len(people)] > self._world.tick)
        rows = rows[self._blocks.are_near(people[rows], STRAYS)] if len(rows) else rows
        return dict(zip(rows.tolist(), self._loans["block"][rows].tolist(), strict=True))

    def command_for(self, row: int, command: Command | None, fringe: Fringe) -> Command | None:
        """Before a tick: the command that a player is to obey here."""
        world, player, loan = self._world, self._world.people.rows[row], self._loans[row]
        if loan["until"] > world.tick and (loan["button"] or is_busy(player, world.tick)):
            command = command or Command(buttons=int(player["buttons"]))  # their client is on its way
            button, loan["button"] = int(loan["button"]), 0
            if button:
                player["buttons"] &= ~np.uint16(button)
                return command._replace(buttons=command.buttons | button)
        pressed = command.buttons & ~int(player["buttons"]) & _BUTTONS if command else 0
        if pressed and self._blocks.are_near(player, STRAYS):
            block = self._block_for(row, pressed, fringe)
            button = pressed * (block != self._block)
            self._loans[row] = world.tick + LENT_FOR, block, button
            player["buttons"] |= button  # so that it is not pressed here
        return command

    def bump(self, fringe: Fringe) -> None:
        """After a tick: those who overlap another block's people give way by half. That block does the rest."""
        world, people = self._world, self._world.people.used
        if world.tick % TICKS_A_LOOK == 0:
            self._shut_tiles(fringe)
        if not len(rows := np.flatnonzero(self._blocks.are_near(people, STRAYS))):
            return
        others, own = fringe.people.but_for(self._block).records, people[rows, np.newaxis]
        apart = np.hypot(own["x"] - others["x"], own["z"] - others["z"])
        is_new = ~np.any(own["id"] == others["id"], axis=0)  # a picture may still show one who has come here
        overlaps = (apart < own["radius"] + others["radius"]) & is_new
        if overlaps.any():
            self._give_way(rows[overlaps.any(axis=1)], opaque(others)[overlaps.any(axis=0)])

    def _block_for(self, row: int, pressed: int, fringe: Fringe) -> int:
        """That which has what the button would act on, or else that in which the player stands."""
        around = self._hands.around(row)
        people, things = (each.but_for(self._block) for each in (fringe.people, fringe.things))
        around = around._replace(
            people=joined(around.people, people.records), things=joined(around.things, things.records)
        )
        offer = next((each for each in offers(around) if pressed & DEEDS[each.deed][0]), None)
        target = offer.target if offer and not offer.refusal else 0
        if offer and offer.deed == "swing" and (met := person_in_reach(*around[:3])) != NOTHING:
            target = int(around.people["id"][met])
        if not target:
            return int(self._blocks.at(*around.sector.key))
        if any(table.row_of(target) is not None for _, table in self._world.tables):
            return self._block
        return next(
            int(block) for each in (people, things) for block in each.blocks[each.records["id"] == target]
        )

    def _give_way(self, rows: Ints, others: np.ndarray) -> None:
        people = self._world.people.rows
        crowd = np.concatenate([opaque(people)[rows], others]).view(PERSON)
        crowd["wish_x"] = crowd["wish_z"] = 0
        self._world.terrain.move(crowd)
        for field in ("x", "y", "z", "slot"):
            people[field][rows] = crowd[field][: len(rows)]
        for field in ("vx", "vz"):
            people[field][rows] += crowd[field][: len(rows)]

    def _shut_tiles(self, fringe: Fringe) -> None:
        world = self._world
        for key, slot in world.terrain.slots.items():
            if 0 < self._blocks.steps_to(self._block, key) <= 2:
                bits = np.unpackbits(
                    np.frombuffer(fringe.notes(key).get(SHUT, b"\0"), np.uint8), count=SIDE**2
                )
                world.terrain.shut(slot, bits.reshape(SIDE, SIDE).view(bool))
