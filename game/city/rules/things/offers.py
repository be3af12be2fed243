"""What somebody can do just now. The server acts on this and a client prompts by it, so a prompt is always true."""

import functools
import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from engine.anim.vectors import Vector
from engine.core.arrays import Array, Floats
from game.city import controls
from game.city.body.roster import roster
from game.city.body.row import GOAT
from game.city.motion import acts
from game.city.motion.commands import can_begin
from game.city.plan.sector import Sector
from game.city.rules.land import Land, top_height
from game.city.rules.masonry.blocks import NOTE, STANDING, Blocks
from game.city.rules.things import actions
from game.city.rules.things.actions import AFFORDS, can, kinds_for
from game.city.rules.things.kinds import KINDS, RESTING
from game.city.rules.things.sighting import (
    NOTHING,
    REACH,
    STRIDE,
    clear_share,
    first_met,
    gaze,
    person_in_reach,
    thing_in_reach,
)
from game.city.rules.things.stock import place_of

FARTHEST_AIM = 40.0  # metres
ARM = 0.6  # metres before somebody, where they put things down
TOGETHER = 1.2  # metres within which kegs go up as one
AFRAID = 0.5
DOORSTEP = 0.72  # metres from a door's middle, within which somebody is in its way

Deed = Literal[
    "take", "put_down", "throw", "swing", "smash", "punch", "give", "open", "shut", "light", "blast"
]
Refusal = Literal["heavy", "heavy_for_them", "hands_full", "afraid", "in_the_way"]
DEEDS: dict[Deed, tuple[int, int]] = {  # the button and the act of each
    "take": (controls.USE, acts.PICK_UP),
    "open": (controls.USE, acts.OPEN),
    "shut": (controls.USE, acts.OPEN),
    "light": (controls.USE, acts.SET_CHARGE),
    "blast": (controls.USE, acts.SET_CHARGE),  # the same, against masonry
    "give": (controls.GIVE, acts.GIVE),
    "throw": (controls.THROW, acts.THROW),
    "swing": (controls.SWING, acts.SWING),
    "smash": (controls.SWING, acts.SWING),  # the same, at something that will break
    "punch": (controls.SWING, acts.PUNCH),
    "put_down": (controls.PUT_DOWN, acts.PUT_DOWN),
}
_USABLE, _OPENABLE = AFFORDS[actions.CARRY] | AFFORDS[actions.OPEN], AFFORDS[actions.OPEN]


class Around(NamedTuple):
    """The city about one person, as the server or a client knows it."""

    land: Land
    people: Array
    row: int  # theirs
    things: Array
    sector: Sector
    notes: Mapping[str, bytes]  # of that sector
    tick: int


class Offer(NamedTuple):
    """One thing to do, or with a `refusal`, why it cannot be done."""

    deed: Deed
    kind: int  # of the thing that it is about
    place: Vector  # that the hand goes to
    target: int = 0  # the id of a thing or a person
    refusal: Refusal | None = None


def offers(around: Around) -> list[Offer]:
    """At most one for each button. There are none while the hands are busy."""
    person = around.people[around.row]
    if not can_begin(person, acts.PUT_DOWN, around.tick):
        return []
    held = kind_held(person, around.things)
    found = _with_a_thing(around, person, held) if held else _empty_handed(around, person)
    return [offer for offer in found if offer and can_begin(person, DEEDS[offer.deed][1], around.tick)]


def kind_held(person: Any, things: Array) -> int:
    """0 for empty hands."""
    return int(things["kind"][things["id"] == person["holding"]].sum()) if person["holding"] else 0


def aim_line(around: Around) -> tuple[Vector, Vector]:
    """From where a player aims, to the first wall, ground or resting thing there."""
    start, way = gaze(around.land, around.people, around.row)
    share, _ = first_met(around.land, around.things, KINDS, start, _along(start, way, FARTHEST_AIM), 0.0)
    return start, _along(start, way, FARTHEST_AIM * share)


def kegs_at(things: Array, place: Vector) -> Array:
    """The rows of the unlit kegs that would go up with one at a place."""
    rows = np.flatnonzero(AFFORDS[actions.LIGHT][things["kind"]] & (things["state"] == RESTING))
    return rows[[math.dist(place_of(keg), place) < TOGETHER for keg in things[rows]]] if len(rows) else rows


def rehearse_offers(around: Around) -> None:
    """Reach every kernel that `offers` may."""
    land, people, row, things = around[:4]
    thing_in_reach(land, people, row, things, _USABLE)
    person_in_reach(land, people, row)
    can_begin(people[row], acts.NO_ACT, around.tick)
    _spot(around, people[row], 0, aim_line(around)[1])


def _empty_handed(around: Around, person: Any) -> list[Offer | None]:
    breakable = kinds_for(person["body"], actions.BREAK)
    return [_use(around, person, _USABLE), _upon(around, "punch", breakable)]


def _with_a_thing(around: Around, person: Any, kind: int) -> list[Offer | None]:
    body, (x, y, z), heading = person["body"], place_of(person), math.radians(person["heading"])
    ahead = x + ARM * math.cos(heading), y, z - ARM * math.sin(heading)
    spot, found = _spot(around, person, kind, ahead), [_use(around, person, _OPENABLE)]
    if can(body, actions.LIGHT, kind):
        wall = _masonry_in_reach(around, person)
        if wall or not found[0]:
            found = [
                Offer("blast", kind, _spot(around, person, kind, wall))
                if wall
                else Offer("light", kind, spot)
            ]
    if can(body, actions.GIVE, kind):
        found.append(_gift(around, kind))
    if can(body, actions.THROW, kind):
        found.append(Offer("throw", kind, aim_line(around)[1]))
    if can(body, actions.SWING, kind):
        smash = _upon(around, "smash", kinds_for(body, actions.BREAK, kind))
        found.append(smash or Offer("swing", kind, (2 * ahead[0] - x, y + 1.2, 2 * ahead[2] - z)))
    return [*found, Offer("put_down", kind, spot)]


def _upon(around: Around, deed: Deed, kinds: Array) -> Offer | None:
    row = thing_in_reach(around.land, around.people, around.row, around.things, kinds)
    if row == NOTHING:
        return None
    thing = around.things[row]
    return Offer(deed, int(thing["kind"]), place_of(thing), int(thing["id"]))


def _use(around: Around, person: Any, kinds: Array) -> Offer | None:
    if (offer := _upon(around, "take", kinds)) is None:
        return None
    if not can(person["body"], actions.OPEN, offer.kind):
        return offer if can(person["body"], actions.CARRY, offer.kind) else offer._replace(refusal="heavy")
    if not KINDS["swung"][offer.kind]:
        return offer._replace(deed="open")
    apart = np.maximum(abs(around.people["x"] - offer.place[0]), abs(around.people["z"] - offer.place[2]))
    is_clear = not around.people["id"][apart < DOORSTEP].any()
    return offer._replace(deed="shut", refusal=None if is_clear else "in_the_way")


def _gift(around: Around, kind: int) -> Offer | None:
    row = person_in_reach(around.land, around.people, around.row)
    if row == NOTHING or roster().bodies["role"][(taker := around.people[row])["body"]] == GOAT:
        return None
    (x, y, z), refusal = place_of(taker), _why_not_take(taker, kind, around.tick)
    return Offer("give", kind, (x, y + 1.1, z), int(taker["id"]), refusal)


def _why_not_take(taker: Any, kind: int, tick: int) -> Refusal | None:
    if taker["fear"] >= AFRAID:
        return "afraid"
    if taker["holding"] or not can_begin(taker, acts.TAKE, tick):
        return "hands_full"
    return None if can(taker["body"], actions.CARRY, kind) else "heavy_for_them"


def _spot(around: Around, person: Any, kind: int, toward: Vector) -> Vector:
    """Where a thing would rest on the ground, as far toward a place as there is room for it."""
    (x, y, z), margin = place_of(person), KINDS["width"][kind] / 2 + STRIDE
    away = max(math.hypot(toward[0] - x, toward[2] - z), 1e-3)
    start, way = (x, y + 0.7, z), ((toward[0] - x) / away, 0.0, (toward[2] - z) / away)
    room = (away + margin) * clear_share(around.land, start, _along(start, way, away + margin)) - margin
    x, _, z = _along(start, way, max(room, 0.0))
    return x, top_height(around.land, x, z) + float(KINDS["rise"][kind]), z


def _masonry_in_reach(around: Around, person: Any) -> Vector | None:
    """The middle of the nearest block ahead that stands on the ground."""
    if not around.sector.masonry:
        return None
    blocks, heading = _standing(around.sector, around.notes.get(NOTE)), math.radians(person["heading"])
    offsets = blocks - place_of(person)
    away = np.hypot(offsets[:, 0], offsets[:, 2])
    ahead = offsets[:, 0] * math.cos(heading) - offsets[:, 2] * math.sin(heading)
    doubts = np.where((abs(offsets[:, 1]) < 0.5) & (away < REACH) & (ahead > 0), 2 * away - ahead, np.inf)
    return tuple(blocks[doubts.argmin()].tolist()) if np.isfinite(doubts).any() else None


@functools.lru_cache(maxsize=2)
def _standing(sector: Sector, note: bytes | None) -> Floats:
    blocks = Blocks.of(sector, note)
    return blocks.poses[blocks.states == STANDING, :3]


def _along(start: Vector, way: Vector, amount: float) -> Vector:
    return (
        float(start[0] + way[0] * amount),
        float(start[1] + way[1] * amount),
        float(start[2] + way[2] * amount),
    )
