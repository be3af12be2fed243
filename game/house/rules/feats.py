"""One tick of the skilled masters: stalking, the three phases of a charge, and the cloud of spores."""

import math
from typing import Any

from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.nav.sight import clear_sweep, free_travel
from engine.sim.events import NOBODY, EventLog, emit
from engine.sim.tick import TICK
from game.house.rules import skills
from game.house.rules.actors import BODY_RADIUS, PLAYER_ROW, Actors
from game.house.rules.bodies import Bodies, place_of
from game.house.rules.combat import hurt, is_ahead
from game.house.rules.events import CHARGED, RAMMED, SPORED, WOUND_UP
from game.house.rules.events import STAGGERED as BEGAN_TO_STAGGER
from game.house.rules.headings import direction_of, heading_of
from game.house.rules.masters import RUSHING, STAGGERED, STALKING, WINDING_UP, Ground
from game.house.rules.stalking import go_along, stalk


@kernel(_nrt=False)
def use_skills(masters: Array, actors: Actors, bodies: Bodies, ground: Ground, log: EventLog) -> None:
    """Steer every master for this tick, over whatever the horde has decided for it."""
    for index in range(len(masters)):
        master = masters[index]
        row = master.row
        if ground.has_spores:
            _breathe(master, actors, log)
        if actors.health[row] <= 0:
            _enter(master, STALKING)
            master.quarry = NOBODY
            continue
        if master.phase == STALKING:
            stalk(master, actors, bodies, ground)
            if ground.charges:
                _take_aim(master, actors, ground, log)
        elif master.phase == WINDING_UP:
            _wind_up(master, actors, ground, log)
        elif master.phase == RUSHING:
            _rush(master, actors, bodies, log)
        elif _advance(master, skills.STAGGER_TICKS):
            _enter(master, STALKING)
            master.phase_ticks = -skills.CHARGE_REST

        actors.heading[row] = master.facing
        actors.running[row], bodies.busy[row] = master.phase == RUSHING, master.phase != STALKING
        if bodies.busy[row]:
            go_along(actors, bodies, row, master.facing, skills.RUSH_SPEED * actors.running[row])


@kernel(_nrt=False)
def _enter(master: Any, phase: int) -> None:
    master.phase, master.phase_ticks, master.progress = phase, 0, 0.0


@kernel(_nrt=False)
def _advance(master: Any, ticks: int) -> bool:
    """Go one tick into a phase that lasts so many, and say whether it is over."""
    master.phase_ticks += 1
    master.progress = min(master.phase_ticks / ticks, 1.0)
    return master.phase_ticks >= ticks


@kernel(_nrt=False)
def _take_aim(master: Any, actors: Actors, ground: Ground, log: EventLog) -> None:
    """Lose patience with a quarry at a good distance, and then fix the lane."""
    if master.phase_ticks < 0:
        master.phase_ticks += 1
        return
    if master.quarry == NOBODY or (master.row == ground.keeper and actors.moving[master.quarry]):
        return
    x, y = place_of(actors, master.row)
    quarry_x, quarry_y = place_of(actors, master.quarry)
    distance = math.hypot(quarry_x - x, quarry_y - y)
    is_in_range = skills.CHARGE_NEAREST <= distance <= skills.CHARGE_FARTHEST
    if not (is_in_range and clear_sweep(ground.floor, x, y, quarry_x, quarry_y, BODY_RADIUS)):
        return
    master.phase_ticks += 1
    if master.phase_ticks >= skills.PATIENCE:
        _enter(master, WINDING_UP)
        master.facing, master.lane_x, master.lane_y = heading_of(quarry_x - x, quarry_y - y), x, y
        dx, dy = direction_of(master.facing)
        master.lane_length = free_travel(ground.floor, x, y, dx, dy, BODY_RADIUS, distance + skills.OVERSHOOT)
        emit(log, WOUND_UP, master.row, master.quarry, 0.0)


@kernel(_nrt=False)
def _wind_up(master: Any, actors: Actors, ground: Ground, log: EventLog) -> None:
    is_keeper = master.row == ground.keeper and master.quarry != NOBODY
    if is_keeper and _from_door(actors, master.quarry, ground) < (
        _from_door(actors, master.row, ground) + skills.BREAK_OFF_LEAD
    ):
        _enter(master, STALKING)
    elif _advance(master, skills.WIND_UP_TICKS):
        _enter(master, RUSHING)
        emit(log, CHARGED, master.row, NOBODY, 0.0)


@kernel(_nrt=False)
def _from_door(actors: Actors, row: int, ground: Ground) -> float:
    x, y = place_of(actors, row)
    return math.hypot(x - ground.door_x, y - ground.door_y)


@kernel(_nrt=False)
def _rush(master: Any, actors: Actors, bodies: Bodies, log: EventLog) -> None:
    """The rush ends at the lane's end, or on whatever it meets. It goes through past selves."""
    row = master.row
    x, y = place_of(actors, row)
    player_x, player_y = place_of(actors, PLAYER_ROW)
    is_upon_player = math.hypot(player_x - x, player_y - y) <= skills.LANE_HALF_WIDTH
    rams = is_upon_player and actors.health[PLAYER_ROW] > 0 and is_ahead(actors, row, PLAYER_ROW, 0.0)
    if rams:
        emit(log, RAMMED, PLAYER_ROW, row, 0.0)
        hurt(actors, bodies, row, PLAYER_ROW, skills.RAM_SECONDS, log)
    ticks = max(math.ceil(master.lane_length / (skills.RUSH_SPEED * TICK)), 1)
    if _advance(master, ticks) or rams or bodies.hits[row]:
        _enter(master, STAGGERED)
        emit(log, BEGAN_TO_STAGGER, row, NOBODY, 0.0)


@kernel(_nrt=False)
def _breathe(master: Any, actors: Actors, log: EventLog) -> None:
    """A cloud stays where it was let out, and runs its course even if the master falls."""
    if master.cloud_ticks == 0:
        if not actors.hunting[master.row]:
            return
        master.cloud_x, master.cloud_y = place_of(actors, master.row)
        emit(log, SPORED, master.row, NOBODY, 0.0)
    age = master.cloud_ticks = (master.cloud_ticks + 1) % (skills.CLOUD_TICKS + skills.CLOUD_REST)
    fullness = min(age, skills.CLOUD_TICKS - age) / skills.CLOUD_SWELL_TICKS
    master.cloud_radius = skills.CLOUD_RADIUS * min(max(fullness, 0.0), 1.0)
