"""`Blows`: what a thrown thing, a swing, a fall or a blast does to whatever it meets."""

import math
from typing import Any

import numpy as np

from engine.anim.vectors import Vector, clamped
from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.motion import acts
from game.city.motion.commands import begin
from game.city.motion.hits import ARM, HAND, HEAD, Hits
from game.city.rules.events import DANGER, HURT, NOISE, TALK, emit
from game.city.rules.things.events import BROKE, KNOCKED
from game.city.rules.things.flight import GRAVITY
from game.city.rules.things.kinds import FLYING, HELD, INDOORS, KINDS
from game.city.rules.things.reactions import Reactions
from game.city.rules.things.sighting import NOTHING, clear_share, first_met
from game.city.rules.things.stock import Stock, place_of

HEARD_FROM, FELT_FROM = 1.0, 3.0  # metres a second: a knock that sounds, and one that the XML is told of
SHATTERING = 3.5  # metres within which people flee from something that breaks
SOFTNESS = 0.4  # of a body, beside stone
WORST_BLOW = 12.0  # in kilogram metres a second, of something as hard as stone
INTO_THE_ROOM = 5.0  # metres a second
BLAST_RADIUS, BLAST_SPEED, BLAST_SHOVE = (
    9.0,
    26.0,
    9.0,
)  # of 5 kg: in metres; at its middle, on things and people
HEALING, STEADYING = 5.0, 0.9  # seconds that a hand is nursed; what a tick leaves of a shove

SHOVE = np.dtype([("x", np.float32), ("z", np.float32)])


class Blows:
    """People are not wounded for good: they flinch, stagger, flee and nurse a hand."""

    def __init__(self, stock: Stock, reactions: Reactions) -> None:
        self._stock, self._reactions, self._world = stock, reactions, stock.world
        self.hits, self._shoves = Hits(), stock.world.people.beside("shoves", SHOVE)

    def recover(self) -> None:
        """Let those who were shoved stagger, and hands heal."""
        _recover(self._world.people.used, self._shoves)

    def rehearse(self) -> None:
        """Compile every kernel."""
        _recover(self._world.people.rows[:0], self._shoves)
        self.hits.rehearse(self._world.people.used, self._world.land)

    def strike(self, row: int, speed: float, by: int | None = None) -> bool:
        """Hit a thing with another, or with something as hard as stone. Returns whether it broke."""
        thing, log = self._stock.rows[row], self._world.log
        was, kind, place = int(thing["id"]), int(thing["kind"]), place_of(thing)
        if speed >= FELT_FROM:
            self._reactions.signal("hit", row, by, speed=speed)
        if thing["id"] == was and thing["kind"] == kind:
            if speed >= HEARD_FROM:
                self._stock.tell(KNOCKED, row, speed)
            return False
        emit(log, BROKE, was, kind, speed, place, NOISE)
        if KINDS["cuts"][kind]:
            emit(log, DANGER, was, 0, SHATTERING, place, TALK)
        return True

    def hurt(self, row: int, zone: int, kind: int, speed: float, by: int, place: Vector) -> None:
        """Hit a person with a kind of thing."""
        person, facts = self._world.people.rows[row], KINDS[kind]
        harm = facts["mass"] * facts["hardness"] * speed / WORST_BLOW * (2 if zone == HEAD else 1)
        if zone == HAND or (zone == ARM and facts["cuts"]):
            person["hurt"] = 1
        harm = min(float(harm + facts["cuts"] / 2), 1.0)
        emit(self._world.log, HURT, int(person["id"]), by, harm, place, TALK)
        if person["player"] and by:
            begin(person, acts.FLINCH, self._world.tick, *place)

    def meet(self, row: int) -> None:
        """Look along the next tick of a thrown thing's flight, and deal with the first thing or person on it."""
        world, stock, thing = self._world, self._stock, self._stock.rows[row]
        start, velocity = place_of(thing), np.array(thing[["vx", "vy", "vz"]].tolist())
        step, radius = (
            velocity * TICK - (0, GRAVITY * TICK**2 / 2, 0),
            float(KINDS["width"][thing["kind"]] / 2),
        )
        share, met = first_met(
            world.land, world.things.used, KINDS, start, _tuple(start + step), radius + 0.03
        )
        end, cause, speed = _tuple(start + step * share), int(stock.more["cause"][row]), math.hypot(*velocity)
        if hit := self.hits.first(world.people.used, world.land, world.tick, start, end, radius, cause):
            place = _tuple(start + step * share * hit.share)
            self.hurt(hit.row, hit.zone, int(thing["kind"]), speed, cause, place)
            stock.release(row, place, _tuple(velocity * (-0.1, 0.1, -0.1)))
            self.strike(row, speed * SOFTNESS)
        elif met != NOTHING:
            self._collide(row, met, end, velocity)

    def blast(self, keg: int, kilograms: float, place: Vector) -> None:
        """Do all that an explosion does, but for its masonry."""
        stock, world, radius = self._stock, self._world, BLAST_RADIUS * (kilograms / 5) ** (1 / 3)
        used = world.things.used
        burning = KINDS["burning"][used["kind"]] & (stock.more["cause"][: len(used)] == keg)
        if burning.any():
            self._reactions.signal("exploded", np.flatnonzero(burning))
        things, middle = world.things.used, (place[0], place[1] + 0.5, place[2])
        for row, force, outward in self._caught(things, middle, radius, 0.1):
            if things["state"][row] != HELD and not self.strike(row, BLAST_SPEED * force):
                self._knock_away(row, (outward + np.array((0, 0.7, 0))) * BLAST_SPEED * force, 2.0, keg)
        for row, force, outward in self._caught(world.people.used, middle, radius, 1.0):
            self._shoves[row] = tuple(outward[::2] * BLAST_SHOVE * math.sqrt(force))
            if (person := world.people.rows[row])["player"]:
                begin(person, acts.FLINCH, world.tick, *place)

    def _caught(
        self, rows: Array, middle: Vector, radius: float, above: float
    ) -> list[tuple[int, float, Any]]:
        """Each that no wall shelters from a blast, the share of its force there, and the way from it."""
        offsets = np.column_stack((rows["x"], rows["y"] + above, rows["z"])) - middle
        away = np.linalg.norm(offsets, axis=1) + 1e-3
        return [
            (row, float(1 - away[row] / radius) ** 2, offsets[row] / away[row])
            for row in np.flatnonzero((away < radius) & (rows["id"] != 0)).tolist()
            if clear_share(self._world.land, middle, _tuple(middle + offsets[row])) == 1
        ]

    def _collide(self, row: int, met: int, place: Vector, velocity: Array) -> None:
        stock, thing, other = self._stock, self._stock.rows[row], self._stock.rows[met]
        speed, kind, hardness = math.hypot(*velocity), KINDS[thing["kind"]], KINDS["hardness"][other["kind"]]
        has_broken = not KINDS["hole"][other["kind"]] and self.strike(met, speed, row)
        if KINDS["hole"][other["kind"]]:
            stock.release(row, place, _tuple(velocity * min(INTO_THE_ROOM / speed, 1)))
            thing["state"] = INDOORS
            return
        if not has_broken:
            self._knock_away(met, velocity, float(kind["mass"]))
        stock.release(row, place, _tuple(velocity * (0.4 if has_broken else -kind["bounce"])))
        self.strike(row, speed * float(hardness))

    def _knock_away(self, row: int, velocity: Array, mass: float, cause: int = 0) -> None:
        """As if something of that mass and velocity had stuck to it."""
        thing = self._stock.rows[row]
        kind = KINDS[thing["kind"]]
        if not kind["fixed"] and thing["state"] <= FLYING:
            shared = velocity * mass / (mass + kind["mass"]) / 2
            self._stock.release(row, place_of(thing), _tuple(shared + np.array((0, 0.6, 0))), cause)


def _tuple(vector: Any) -> Vector:
    x, y, z = vector.tolist()
    return x, y, z


@kernel(_nrt=False)
def _recover(people: Array, shoves: Array) -> None:
    for row in range(len(people)):
        person, shove = people[row], shoves[row]
        if person.hurt:
            person.hurt = max(person.hurt - TICK / HEALING * (0.3 if person.hurt > 0.85 else 2.0), 0.0)
        if shove.x or shove.z:
            person.wish_x = clamped(np.float64(shove.x), -BLAST_SHOVE, BLAST_SHOVE)
            person.wish_z = clamped(np.float64(shove.z), -BLAST_SHOVE, BLAST_SHOVE)
            left = STEADYING * (math.hypot(shove.x, shove.z) > 0.5)
            shove.x, shove.z = person.wish_x * left, person.wish_z * left
