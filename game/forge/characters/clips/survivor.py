"""The survivor: wary and quick, with the lantern held out to the right and an axe low in the left hand."""

from dataclasses import replace

from engine.assets.model import Clip
from game.common.motion import DIRECTIONS, TURN_DEGREES
from game.forge.characters.clips.footwork import BACKWARD, LEGS_FACE, Step, stepping, turning
from game.forge.characters.clips.stance import STANDING, Stance, pulse, wave
from game.forge.characters.clips.studio import Studio
from game.house.rules.actors import PLAYER
from game.house.view.gait import BLOW_LANDS, RUN_STRIDE, SWING_SECONDS, WALK_STRIDE

UPRIGHT = STANDING.but(
    chest=(5, 4, 0),
    head=(2, 0, 0),
    left_hand=(0.36, -0.86, 0.02),
    left_thumb=(0.8, -0.6, 1),
    right_hand=(-0.33, -0.27, 0.72),
    right_elbow=(-0.45, -1, -0.2),
    right_thumb=(0.8, 0.1, 0.6),
)
READY = UPRIGHT.but(
    hips=(0, -0.022, 0),
    pelvis=(2, 12, 0),
    left_foot=(0.07, 0, -0.15),
    left_sole=(0, 26, 0),
    right_foot=(-0.05, 0, 0.13),
    right_sole=(0, -6, 0),
)

WALKING = Step(planted=0.55, lift=0.08, strike=-18, push=42, behind=0.07, wide=-0.015)
RUNNING = Step(planted=0.3, lift=0.34, highest=0.33, strike=-8, push=48, carry=40, behind=0.13, wide=-0.03)
# Backing away, a foot reaches back with its toes and leaves from its heel.
WALKING_BACK = replace(WALKING, strike=32, push=-12, carry=8, behind=-0.03, highest=0.55, wide=0.01)
RUNNING_BACK = replace(RUNNING, strike=30, push=-5, carry=25, behind=0.03, highest=0.55, lift=0.22, wide=0)


def clips(studio: Studio) -> list[Clip]:
    """All of the survivor's clips, with a walk and a run for each direction."""
    return [
        studio.cycle("idle", 4.0, _idle),
        studio.cycle("idle_turn", 0.8, _turn),
        *studio.gaits("walk", WALK_STRIDE[PLAYER], 2.0, _walk),
        *studio.gaits("run", RUN_STRIDE[PLAYER], 4.0, _run),
        studio.action("idle_cramped", 0.3, _CRAMPED),
        studio.action("attack", SWING_SECONDS[PLAYER], _ATTACK),
        studio.action("flinch", 0.4, _FLINCH),
        studio.fall(0.8, _FALL),
    ]


def _idle(phase: float) -> Stance:
    breath, shift = wave(phase, 0.1, beats=2), wave(phase)
    glance = pulse(phase, 0.3, 0.2) - pulse(phase, 0.75, 0.17)
    return READY.plus(
        hips=(0.018 * shift, 0.003 * breath, 0),
        pelvis=(0, 0, 1.5 * shift),
        chest=(-1.2 * breath, 2 * glance, -0.8 * shift),
        head=(-0.8 * breath, 14 * glance, 0),
        jaw=1.5 * breath,
        left_hand=(0, 0.01 * breath, 0.02 * shift),
        right_hand=(0.02 * glance, 0.015 * wave(phase, 0.18, beats=2), 0),
        lantern=(2.5 * wave(phase, 0.1, beats=4), 0, 2 * wave(phase, 0.3, beats=3)),
    )


def _turn(phase: float) -> Stance:
    left_lifted = pulse(phase, 0.25, 0.3) - pulse(phase, 0.75, 0.3)
    stance = READY.plus(
        hips=(-0.03 * left_lifted, -0.008, 0),
        pelvis=(0, 7 * wave(phase, 0.5), 2.5 * left_lifted),
        chest=(0, 0, -left_lifted),
    )
    return turning(stance, phase, TURN_DEGREES)


def _travelling(stance: Stance, phase: float, stride: float, way: int, step: Step, twist: float) -> Stance:
    """Turns the legs to the way of travel while the chest stays ahead, and counter-turns the two."""
    facing, sense = LEGS_FACE[way], -1 if way in BACKWARD else 1
    left_leads = sense * wave(phase, 0.97)
    turned = stance.plus(
        pelvis=(0, facing * 0.8 - twist * left_leads, 3 * wave(phase, 0.17)),
        chest=(0, facing * 0.08 + twist * 0.7 * left_leads, -1.2 * wave(phase, 0.2) - sense * facing * 0.07),
    )
    return stepping(turned, phase, stride, (step, step), way * 360 / DIRECTIONS, facing)


def _walk(way: int, stride: float, phase: float) -> Stance:
    backing = way in BACKWARD
    axe_back = wave(phase, 0.53 if backing else 0.03)
    stance = UPRIGHT.plus(
        hips=(0.02 * wave(phase, 0.27), -0.016 + 0.014 * wave(phase, 0.28, beats=2), 0),
        pelvis=(4, 0, 0),
        chest=(2 + wave(phase, 0.1, beats=2), 0, 0),
        head=(wave(phase, 0.16, beats=2), 0, 0),
        left_hand=(0.02, 0.04 - 0.04 * axe_back, -0.24 * axe_back),
        left_thumb=(0, -0.25 * wave(phase, 0.6 if backing else 0.1), 0),
        right_hand=(0, -0.022 * wave(phase, 0.3, beats=2), 0.03 * axe_back),
        lantern=(6 * wave(phase, 0.15, beats=2), 0, 6 * wave(phase, 0.4)),
    )
    return _travelling(stance, phase, stride, way, WALKING_BACK if backing else WALKING, twist=7)


def _run(way: int, stride: float, phase: float) -> Stance:
    backing = way in BACKWARD
    axe_back, lean = wave(phase, 0.42 if backing else 0.92), 2 if backing else 11
    stance = UPRIGHT.but(left_hand=(0.3, -0.56, 0.1), left_thumb=(0.5, 0.4, 1)).plus(
        hips=(0.012 * wave(phase, 0.15), -0.04 - 0.035 * wave(phase, 0.15, beats=2), 0),
        pelvis=(lean, 0, 0),
        chest=(lean + 2 * wave(phase, 0.2, beats=2), 0, 0),
        head=(2 + 2 * wave(phase, 0.26, beats=2), 0, 0),
        jaw=4,
        left_hand=(0.05 * axe_back, -0.12 * axe_back, -0.42 * axe_back),
        left_thumb=(0, -0.7 * axe_back, 0),
        right_hand=(0, 0.04 + 0.035 * wave(phase, 0.13, beats=2), 0.08 * axe_back),
        lantern=(10 * wave(phase, 0.25, beats=2) + (-8 if backing else 10), 0, 9 * wave(phase, 0.3)),
    )
    return _travelling(stance, phase, stride, way, RUNNING_BACK if backing else RUNNING, twist=11)


# The lantern is drawn in: before the chest from a wall on the right, and out to the side from a wall ahead.
_CRAMPED = {
    0: READY.but(right_hand=(0.12, -0.3, 0.62), right_elbow=(-0.2, -1, -0.3), right_thumb=(0.8, 0.4, -0.3)),
    0.5: READY.but(right_hand=(0, -0.36, 0.18), right_elbow=(-0.3, -0.5, -1), right_thumb=(0.8, 0.6, -0.2)),
    1: READY.but(right_hand=(-0.32, -0.4, -0.02), right_elbow=(0, -0.3, -1), right_thumb=(0.6, 0.5, 0.6)),
}

# A diagonal blow, from over the left shoulder down across the middle, with the lantern swept out of its way.
_GUARD = READY.but(left_hand=(0.38, -0.33, 0.42), left_thumb=(0.45, 1, 0.45), left_elbow=(0.7, -1, -0.4))
_WOUND_UP = _GUARD.but(
    hips=(0.05, -0.04, -0.07),
    pelvis=(0, 17, 0),
    chest=(-7, 40, -6),
    head=(0, 6, 0),
    left_hand=(0.45, 0.42, -0.12),
    left_thumb=(0.1, 0.45, -1),
    left_elbow=(1, -0.3, 0.3),
    right_hand=(-0.4, -0.28, 0.62),
    lantern=(8, 0, -8),
)
_LANDING = _GUARD.but(
    hips=(-0.02, -0.085, 0.12),
    pelvis=(4, 6, 0),
    chest=(19, -24, 5),
    head=(6, -3, 0),
    jaw=9,
    left_sole=(24, 26, 0),
    left_hand=(-0.03, -0.05, 0.97),
    left_thumb=(-0.02, 0.42, 1),
    left_elbow=(0.8, -0.8, 0),
    right_hand=(-0.58, -0.4, 0.22),
    right_thumb=(0.4, 0.1, 1),
    lantern=(-18, 0, 12),
)
_ATTACK = {
    0: _GUARD,
    0.24: _WOUND_UP,
    0.36: _WOUND_UP.but(
        hips=(0.02, -0.05, 0.02),
        pelvis=(3, 10, 0),
        chest=(5, 14, -2),
        left_hand=(0.32, 0.5, 0.55),
        left_thumb=(0.35, 1, -0.45),
        left_elbow=(1, -0.6, 0.2),
    ),
    BLOW_LANDS: _LANDING,
    0.6: _LANDING.but(
        hips=(-0.04, -0.1, 0.14),
        chest=(26, -38, 8),
        left_hand=(-0.3, -0.65, 0.6),
        left_thumb=(-0.7, -0.55, 0.6),
        left_elbow=(0.7, -0.2, 0.7),
        lantern=(6, 0, -16),
    ),
    0.82: _GUARD.plus(
        hips=(0, -0.02, 0.05), chest=(9, -14, 2), left_hand=(-0.3, -0.1, 0.1), left_thumb=(-0.6, -0.3, 0.3)
    ),
    1: _GUARD,
}

_STRUCK = READY.plus(
    chest=(-17, -12, 6),
    head=(-16, -18, 8),
    jaw=12,
    left_hand=(0.1, 0.22, 0.15),
    right_hand=(0.05, 0.08, -0.14),
)
_FLINCH = {0: READY, 0.18: _STRUCK, 0.55: READY.plus(chest=(5, 2, -1), head=(8, 0, 0), jaw=4), 1: READY}

# The knees give and the body pitches forward, clear of the pack, with the lantern flung out beside it.
_PRONE = READY.but(
    hips=(0, -1.1, 0.28),
    pelvis=(88, 0, 0),
    chest=(92, 0, 0),
    head=(15, -60, -72),
    jaw=6,
    left_foot=(0.2, 0, -0.82),
    left_sole=(110, 35, 0),
    left_knee=88,
    right_foot=(-0.08, 0, -1.1),
    right_sole=(125, -10, 0),
    right_knee=-40,
    left_hand=(0.88, -0.4, 0),
    left_elbow=(0.2, 0.2, -1),
    left_thumb=(0.3, 0, 1),
    right_hand=(-0.6, -0.4, 0.6),
    right_elbow=(-1, 0.4, -0.5),
    right_thumb=(0.7, 0, 0.7),
    lantern=(-62, 0, -82),
)
_FALL = {
    0: READY,
    0.13: _STRUCK.plus(hips=(0, -0.06, -0.02)),
    0.4: READY.but(
        hips=(0, -0.45, 0.08),
        pelvis=(22, 5, 0),
        chest=(36, 0, 4),
        head=(10, 10, 0),
        jaw=12,
        left_foot=(0.1, 0, -0.42),
        left_sole=(60, 20, 0),
        right_foot=(-0.05, 0, -0.36),
        right_sole=(55, -6, 0),
        left_hand=(0.5, -0.5, 0.3),
        left_thumb=(0.7, 0.2, 0.7),
        right_hand=(-0.55, -0.05, 0.65),
        lantern=(20, 0, -10),
    ),
    0.56: _PRONE.but(
        hips=(0, -0.68, 0.17),
        pelvis=(58, 0, 0),
        chest=(68, 0, 0),
        head=(25, -30, -20),
        left_foot=(0.16, 0, -0.66),
        left_knee=35,
        right_foot=(-0.06, 0, -0.78),
        right_knee=-15,
        lantern=(-10, 0, -50),
    ),
    0.72: _PRONE,
    0.84: _PRONE.plus(
        chest=(-5, 0, 0), head=(-6, 0, 10), left_foot=(0, 0.1, 0.03), right_foot=(0, 0.16, 0.03)
    ),
    1: _PRONE,
}
