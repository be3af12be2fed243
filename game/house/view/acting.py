"""Moves figures on by a tick: the cross-fades, turns and flinches that show what the rules have actors do."""

import math

from engine.core.arrays import Array, Ints
from engine.core.chance import uniform
from engine.core.formulas import heading_toward
from engine.core.kernels import kernel
from engine.sim.events import NOBODY, Events
from engine.sim.tick import TICK
from game.common.motion import TURN_DEGREES, Figure, faded, shortest_turn, wrapped
from game.house.rules.actors import MASTER, PAST, PLAYER_ROW, Actors
from game.house.rules.events import HURT
from game.house.rules.masters import RUSHING, STAGGERED, WINDING_UP
from game.house.view.gait import BLOW_LANDS, SWING_SECONDS, Strides
from game.house.view.life_colours import life_light

# By kind: player, past, random, line, master.
_SETS_OFF_SECONDS = (0.1, 0.1, 0.35, 0.3, 0.4)
_HALTS_SECONDS = (0.2, 0.2, 0.5, 0.4, 0.6)
_TURN_DEGREES_A_SECOND = (0.0, 0.0, 260.0, 400.0, 200.0)  # the living face where they look, at once

GHOST_BRIGHTNESS = 1.15
FALLEN_GHOST_OPACITY = 0.2
FLASH_SECONDS = 0.16
_GHOST_FADE_SECONDS = 2.0
_GHOST_CLEARANCE = 0.9  # metres from the player within which a past self thins, so as not to mask them
_TINT_SPREAD, _SHADE_SPREAD = 0.12, 0.25
_IDLE_SECONDS = 4.0
_CHANGES_GAIT_SECONDS, _RAISES_ARMS_SECONDS, _LOWERS_ARMS_SECONDS = 0.18, 0.08, 0.25
_SIDESTEP_DEGREES_A_SECOND = 900.0
_STEPS_ROUND_ABOVE = 25.0  # degrees a second
_MOST_TURN_CYCLES = 2.2  # a second
_SETTLES_SECONDS = 0.3
_TURN_EASING = 0.15  # the share of a turn's remainder made in one tick
_FLINCH_GAP_SECONDS = 0.3
_CROUCHES_SECONDS, _SPRINGS_SECONDS = 0.1, 0.15
_LONG_AGO = 60.0
_RED_DRAW, _BLUE_DRAW, _SHADE_DRAW, _IDLE_DRAW, _TURN_DRAW = range(2, 7)  # gaits make the first two draws


@kernel(_nrt=False)
def act(
    before: Array,
    now: Array,
    struck_by: Ints,
    actors: Actors,
    masters: Array,
    strides: Strides,
    events: Events,
    afresh: bool,
) -> None:
    """Moves every figure on by a tick. Where a field wraps or restarts, `before` is made to lead up to it."""
    for event in events:
        if not afresh and event["kind"] == HURT and struck_by[event["subject"]] == NOBODY:
            struck_by[event["subject"]] = event["other"]
    selves = 0
    for row in range(len(now)):
        figure, last, kind = now[row], before[row], actors.kind[row]
        if afresh:
            _dress(figure, row, kind, strides.size[row], actors.heading[row])
            figure["fell"] = _LONG_AGO if actors.health[row] <= 0 else 0.0
            selves += kind == PAST
            if kind == PAST:
                figure["red"], figure["green"], figure["blue"] = life_light(selves, GHOST_BRIGHTNESS)
        before[row] = figure
        figure["x"], figure["z"] = actors.position[row, 0], actors.position[row, 1]
        figure["flinched"] = min(figure["flinched"] + TICK, _LONG_AGO)
        if actors.health[row] > 0:
            _turn(figure, last, row, kind, actors.heading[row])
            _walk(figure, last, row, kind, strides)
            _attack(figure, last, strides.swinging[row], strides.swing[row])
        else:
            if figure["fell"] == 0:
                figure["flinched"] = last["flinched"] = 0.0
            figure["fell"] = min(figure["fell"] + TICK, _LONG_AGO)

        # Damage flows all through an attack, but it shows when the blow lands.
        if struck_by[row] != NOBODY and _blow_is_over(struck_by[row], actors, strides):
            struck_by[row] = NOBODY
            if figure["flinched"] > _FLINCH_GAP_SECONDS and figure["fell"] == 0:
                figure["flinched"] = last["flinched"] = 0.0
        if kind == PAST:
            figure["alpha"] = _ghost_opacity(figure, now[PLAYER_ROW])
        else:
            figure["alpha"] = max(1 - figure["flinched"] / FLASH_SECONDS, 0.0)
        if afresh:
            before[row] = figure
    for master in masters:
        row = master["row"]
        _charge(now[row], before[row], master, actors.health[row] > 0, afresh)


@kernel
def _dress(figure: Figure, row: int, kind: int, size: float, heading: float) -> None:
    figure["size"], figure["heading"], figure["flinched"] = size, heading, _LONG_AGO
    figure["idle"] = uniform(row, _IDLE_DRAW)
    red, green, blue = 1.0, 1.0, 1.0
    if PAST < kind < MASTER:
        green = 1 - _SHADE_SPREAD * uniform(row, _SHADE_DRAW)
        red = green * (1 + _TINT_SPREAD * (2 * uniform(row, _RED_DRAW) - 1))
        blue = green * (1 + _TINT_SPREAD * (2 * uniform(row, _BLUE_DRAW) - 1))
    figure["red"], figure["green"], figure["blue"] = red, green, blue


@kernel
def _turn(figure: Figure, last: Figure, row: int, kind: int, heading: float) -> None:
    remainder = shortest_turn(heading - figure["heading"])
    most = _TURN_DEGREES_A_SECOND[kind] * TICK * (0.6 + 0.8 * uniform(row, _TURN_DRAW))  # never in unison
    turn = remainder if kind <= PAST else min(max(remainder * _TURN_EASING, -most), most)
    figure["heading"] = heading - remainder + turn
    last["heading"] = figure["heading"] - turn

    # The living step round on the spot. In a fast turn their feet cannot keep up, and swivel.
    stepping = kind <= PAST and abs(turn) > _STEPS_ROUND_ABOVE * TICK
    figure["turning"] = faded(
        figure["turning"], stepping, TICK / _CHANGES_GAIT_SECONDS, TICK / _SETTLES_SECONDS
    )
    cycles = min(max(turn / TURN_DEGREES, -_MOST_TURN_CYCLES * TICK), _MOST_TURN_CYCLES * TICK)
    figure["turn"] = wrapped(figure["turn"] + cycles)
    last["turn"] = figure["turn"] - cycles


@kernel
def _walk(figure: Figure, last: Figure, row: int, kind: int, strides: Strides) -> None:
    walking = strides.walking[row]
    if walking and (kind <= PAST or kind == MASTER):
        bearing = heading_toward(strides.velocity[row, 0], strides.velocity[row, 1])
        turn = shortest_turn(bearing - figure["heading"] - figure["travel"])
        most = _SIDESTEP_DEGREES_A_SECOND * TICK if figure["walking"] > 0 else 180.0
        turn = min(max(turn, -most), most)
        figure["travel"] = shortest_turn(figure["travel"] + turn)
        last["travel"] = figure["travel"] - turn
    figure["walking"] = faded(
        figure["walking"], walking, TICK / _SETS_OFF_SECONDS[kind], TICK / _HALTS_SECONDS[kind]
    )
    gait_step = TICK / _CHANGES_GAIT_SECONDS
    figure["running"] = faded(figure["running"], strides.running[row], gait_step, gait_step)
    figure["stride"] = strides.phase[row]
    last["stride"] -= round(last["stride"] - figure["stride"])
    idle_step = TICK / (_IDLE_SECONDS * figure["size"])
    figure["idle"] = wrapped(figure["idle"] + idle_step)
    last["idle"] = figure["idle"] - idle_step


@kernel
def _attack(figure: Figure, last: Figure, swinging: bool, swing: float) -> None:
    rise, fall = TICK / _RAISES_ARMS_SECONDS, TICK / _LOWERS_ARMS_SECONDS
    figure["attacking"] = faded(figure["attacking"], swinging, rise, fall)
    figure["swing"] = swing
    last["swing"] -= round(last["swing"] - swing)


@kernel
def _charge(figure: Figure, last: Figure, master: Array, stands: bool, afresh: bool) -> None:
    """The clip waits at its middle through the rush, which is shown by the run."""
    phase = master["phase"]
    posing = stands and phase in (WINDING_UP, STAGGERED)
    if posing:
        figure["charge"] = (master["progress"] + (phase == STAGGERED)) / 2
    elif phase == RUSHING:
        figure["charge"] = 0.5
    figure["charging"] = faded(figure["charging"], posing, TICK / _CROUCHES_SECONDS, TICK / _SPRINGS_SECONDS)
    if afresh:
        figure["charging"] = last["charging"] = 1.0 if posing else 0.0
    if afresh or figure["charge"] < last["charge"]:
        last["charge"] = figure["charge"]


@kernel
def _blow_is_over(attacker: int, actors: Actors, strides: Strides) -> bool:
    """Whether the attacker's blow lands on this tick, or there is none to wait for."""
    since_landing = (strides.swing[attacker] - BLOW_LANDS) * SWING_SECONDS[actors.kind[attacker]]
    return not strides.swinging[attacker] or 0 <= since_landing < 2 * TICK


@kernel
def _ghost_opacity(figure: Figure, player: Figure) -> float:
    apart = math.hypot(figure["x"] - player["x"], figure["z"] - player["z"])
    strength = min(apart / _GHOST_CLEARANCE, max(1 - figure["fell"] / _GHOST_FADE_SECONDS, 0.0), 1.0)
    return FALLEN_GHOST_OPACITY + (1 - FALLEN_GHOST_OPACITY) * strength
