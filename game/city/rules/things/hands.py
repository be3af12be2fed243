"""`Hands`: a player's button begins an act, and the deed is done at the moment when the hand gets there."""

import math
from typing import Any

import numpy as np

from engine.anim.vectors import Vector
from engine.sim.tick import TICK
from game.city.body.roster import roster
from game.city.motion import acts
from game.city.motion.commands import begin, hand_over
from game.city.motion.hits import HAND
from game.city.rules.events import GIVEN, NOISE, TALK, emit
from game.city.rules.masonry.events import FUSE_LIT
from game.city.rules.things import actions, events
from game.city.rules.things.blows import Blows
from game.city.rules.things.flight import launch, throwing_speed
from game.city.rules.things.kinds import KINDS, RESTING
from game.city.rules.things.offers import DEEDS, Around, Offer, aim_line, kegs_at, offers
from game.city.rules.things.reactions import Reactions
from game.city.rules.things.sighting import CHEST, REACH, clear_share
from game.city.rules.things.stock import Stock, place_of

FIST_SPEED, SWING_SPEED = 5.0, 14.0  # metres a second
FASTEST_STEP = 2.6
OFFERED_AT = 0.45  # metres before whoever is given something
HAND_SHOWN_TICKS = 9  # before it lets go, from which clients are told just where a thing is
STANDS_OFF = {  # metres from its target, to which an act steps up
    acts.PICK_UP: 0.5,
    acts.PUT_DOWN: 0.55,
    acts.SET_CHARGE: 0.55,
    acts.GIVE: 0.45,
    acts.OPEN: 0.8,
    acts.PUNCH: 0.6,
    acts.SWING: 1.1,
}
INTENT = np.dtype([("target", np.uint32)])  # the id of what a player's act is for
_BUTTONS = sum({button for button, _ in DEEDS.values()})
_LETTING_GO = acts.THROW, acts.PUT_DOWN, acts.SET_CHARGE


class Hands:
    """A deed whose thing has gone or been taken by then comes to nothing."""

    def __init__(self, stock: Stock, reactions: Reactions, blows: Blows) -> None:
        self._stock, self._reactions, self._blows, self._world = stock, reactions, blows, stock.world
        self._targets = stock.world.people.beside("intents", INTENT)["target"]

    def around(self, row: int) -> Around:
        """The city about a person."""
        world = self._world
        sector = world.sectors[world.people.rows["slot"][row]]
        tables = world.land, world.people.used, row, world.things.used
        return Around(*tables, sector, world.notes[sector.key], world.tick)

    def obey(self, row: int) -> None:
        """Before a player moves: begin what they have asked for, and step up to it."""
        player = self._world.people.rows[row]
        self._stock.held_by(player)
        if player["pressed"] & _BUTTONS:
            for offer in offers(self.around(row)):
                if player["pressed"] & (button := DEEDS[offer.deed][0]) and not offer.refusal:
                    player["pressed"] ^= button
                    self._begin(row, offer)
                    break
        act, left = self._under_way(player)
        if left >= 0 and act in STANDS_OFF and (act != acts.SWING or self._targets[row]):
            _step_up(player, STANDS_OFF[act], left)

    def finish(self, row: int) -> None:
        """After they have moved: do the deed, if this is its moment."""
        world, player = self._world, self._world.people.rows[row]
        act, left = self._under_way(player)
        if not 0 <= left < HAND_SHOWN_TICKS:
            return
        held, target = self._stock.held_by(player), world.things.row_of(self._targets[row])
        if held is not None and act in _LETTING_GO:
            self._stock.shift(held, self._hand(row))
            self._stock.rows["heading"][held], self._stock.rows["tumble"][held] = player["heading"], 0
        if left:
            return
        if target is not None and not _is_at_hand(player, self._stock.rows[target]):
            target = None
        if act in (acts.PUNCH, acts.SWING):
            self._swing(row, held, target)
        elif act == acts.OPEN and target is not None:
            self._stock.tell(events.SHUT if KINDS["swung"][self._kind(target)] else events.OPENED, target)
            self._reactions.signal("opened", target)
        elif held is not None:
            self._part_with(row, act, held)
        elif act == acts.PICK_UP and target is not None and self.pass_to(player, target):
            self._reactions.signal("taken", target)

    def pass_to(self, person: Any, row: int) -> bool:
        """Have anybody take a thing, if their hands are empty and the table lets them. Returns whether they did."""
        if person["holding"] or not actions.can(person["body"], actions.CARRY, self._kind(row)):
            return False
        self._stock.hold(row, person)
        self._stock.tell(events.TAKEN, row)
        return True

    def _kind(self, row: int) -> int:
        return int(self._stock.rows["kind"][row])

    def _under_way(self, player: Any) -> tuple[int, int]:
        """An act, and the ticks until its effect."""
        act = int(player["act"])
        left = int(acts.EFFECT[act]) + int(player["act_tick"]) - self._world.tick
        return act, left if act and left <= acts.EFFECT[act] else -1

    def _begin(self, row: int, offer: Offer) -> None:
        world, player = self._world, self._world.people.rows[row]
        self._targets[row] = offer.target
        if offer.deed != "give":
            begin(player, DEEDS[offer.deed][1], world.tick, *offer.place)
            return
        taker = world.people.rows[world.people.row_of(offer.target)]
        if hand_over(player, taker, roster().bodies, world.tick):  # but it is the giver who closes the gap
            share = min(OFFERED_AT / max(math.dist(place_of(player), place_of(taker)), 1e-3), 0.5)
            for axis in "xz":
                player[f"act_{axis}"] = taker[f"act_{axis}"] = (
                    taker[axis] + (player[axis] - taker[axis]) * share
                )

    def _hand(self, row: int) -> Vector:
        """Where somebody's load is, unless their arm has gone into a wall."""
        world, (x, y, z) = self._world, place_of(self._world.people.rows[row])
        hand = self._blows.hits.load_place(world.people.used, row, world.land, world.tick)
        beyond = x + 1.2 * (hand[0] - x), hand[1] + 0.2, z + 1.2 * (hand[2] - z)
        return (
            hand if clear_share(world.land, (x, y + CHEST, z), beyond) == 1 else (x, max(hand[1], y + 0.3), z)
        )

    def _part_with(self, row: int, act: int, held: int) -> None:
        stock, player = self._stock, self._world.people.rows[row]
        spot = float(player["act_x"]), float(player["act_y"]), float(player["act_z"])
        if act == acts.GIVE:
            self._give(row, held)
        elif act == acts.THROW:
            self._throw(row, held)
        elif act in _LETTING_GO:
            stock.set_down(held, spot)
            stock.tell(events.PUT, held)
            self._reactions.signal("released", held)
            if act == acts.SET_CHARGE:
                self._light(held)

    def _give(self, row: int, held: int) -> None:
        world, giver = self._world, self._world.people.rows[row]
        if (other := world.people.row_of(self._targets[row])) is None:
            return
        taker, worth = world.people.rows[other], float(KINDS["worth"][self._kind(held)])
        if math.dist(place_of(giver), place_of(taker)) < REACH + 0.5 and self.pass_to(taker, held):
            emit(world.log, GIVEN, int(giver["id"]), int(taker["id"]), worth, place_of(taker), TALK)

    def _throw(self, row: int, held: int) -> None:
        """At what is aimed at as it leaves the hand."""
        world, stock, thrower = self._world, self._stock, int(self._world.people.rows["id"][row])
        eye, target = aim_line(self.around(row))
        if hit := self._blows.hits.first(
            world.people.used, world.land, world.tick, eye, target, 0.05, thrower
        ):
            target = tuple((eye + np.subtract(target, eye) * hit.share).tolist())
        hand = place_of(stock.rows[held])
        stock.release(
            held, hand, launch(hand, target, throwing_speed(KINDS["mass"][self._kind(held)]))[0], thrower
        )
        stock.tell(events.THROWN, held)
        self._reactions.signal("released", held)

    def _swing(self, row: int, held: int | None, target: int | None) -> None:
        world, player, blows = self._world, self._world.people.rows[row], self._blows
        kind, speed = (0, FIST_SPEED) if held is None else (self._kind(held), SWING_SPEED)
        (x, y, z), own_id, heading = place_of(player), int(player["id"]), math.radians(player["heading"])
        length = 0.8 + 0.5 * float(KINDS["height"][kind])
        chest, tip = (
            (x, y + CHEST, z),
            (x + length * math.cos(heading), y + 0.8, z - length * math.sin(heading)),
        )
        emit(world.log, events.SWUNG, int(player["holding"]), kind, speed, chest, TALK)
        if target is not None:
            struck, place = self._kind(target), place_of(self._stock.rows[target])
            blows.strike(target, speed, held)
            if held is None and KINDS["cuts"][struck]:
                blows.hurt(row, HAND, struck, 0.0, 0, place)
        elif hit := blows.hits.first(world.people.used, world.land, world.tick, chest, tip, 0.25, own_id):
            blows.hurt(hit.row, hit.zone, kind, speed, own_id, tip)

    def _light(self, row: int) -> None:
        """The kegs beside it are lit too, and their powder counts as its own."""
        stock, keg, place = self._stock, int(self._stock.rows["id"][row]), place_of(self._stock.rows[row])
        if len(kegs := kegs_at(self._world.things.used, place)):
            powder = float(KINDS["powder"][stock.rows["kind"][kegs]].sum())
            stock.more["cause"][kegs] = keg
            self._reactions.signal("lit", kegs)
            emit(self._world.log, FUSE_LIT, keg, 0, powder, place, NOISE)


def _is_at_hand(player: Any, thing: Any) -> bool:
    return thing["state"] == RESTING and math.dist(place_of(player)[::2], place_of(thing)[::2]) < REACH + 0.5


def _step_up(player: Any, stands_off: float, ticks: int) -> None:
    """So that the target is straight ahead and an arm away when the hand gets there."""
    heading = math.radians(player["heading"])
    east = float(player["act_x"] - player["x"]) - stands_off * math.cos(heading)
    south = float(player["act_z"] - player["z"]) + stands_off * math.sin(heading)
    rate = min(1.5 / ((ticks + 3) * TICK), FASTEST_STEP / max(math.hypot(east, south), 1e-3))
    player["wish_x"], player["wish_z"] = east * rate, south * rate
