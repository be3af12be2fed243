"""The master: too heavy for its legs, it rolls its whole weight over each foot and stamps the other down."""

from dataclasses import replace

from engine.assets.model import Clip
from game.common.motion import DIRECTIONS
from game.forge.characters.clips.footwork import BACKWARD, LEGS_FACE, Step, stepping
from game.forge.characters.clips.stance import STANDING, Stance, pulse, wave
from game.forge.characters.clips.studio import Studio
from game.house.rules.actors import MASTER
from game.house.view.gait import BLOW_LANDS, RUN_STRIDE, SWING_SECONDS, WALK_STRIDE

LOOMING = STANDING.but(
    hips=(0, -0.06, -0.02),
    pelvis=(4, 0, 0),
    chest=(15, 0, 0),
    head=(4, 0, 0),
    crane=12,
    jaw=3,
    left_foot=(0.09, 0, 0.06),
    left_sole=(0, 18, 0),
    right_foot=(-0.09, 0, -0.08),
    right_sole=(0, -20, 0),
    left_hand=(0.36, -0.82, 0.2),
    left_elbow=(1, 0, -0.7),
    left_thumb=(-0.15, -0.1, 1),
    right_hand=(-0.38, -0.82, 0.2),
    right_elbow=(-1, 0, -0.7),
    right_thumb=(0.6, 0, 0.8),
    right_wrist=14,
)

_STOMP = Step(
    planted=0.66, lift=0.22, highest=0.66, strike=-5, push=24, carry=2, wide=0.06, arc=0.05, splay=17
)
_CHARGE = Step(
    planted=0.42, lift=0.22, highest=0.45, strike=-8, push=40, carry=22, behind=0.08, wide=0.04, splay=12
)


def clips(studio: Studio) -> list[Clip]:
    """All of the master's clips. It keeps its face to its quarry, so it has gaits in every direction."""
    return [
        studio.cycle("idle", 4.0, _idle),
        *studio.gaits("walk", WALK_STRIDE[MASTER], 0.5, _walk),
        *studio.gaits("run", RUN_STRIDE[MASTER], 2.5, _run),
        studio.action("idle_charge", 2.0, _WIND_UP_AND_STAGGER),
        studio.action("attack", SWING_SECONDS[MASTER], _ATTACK),
        studio.action("flinch", 0.5, _FLINCH),
        studio.fall(1.8, _FALL),
    ]


def _idle(phase: float) -> Stance:
    breath, sniff = wave(phase, beats=2), pulse(phase, 0.5, 0.22)
    return LOOMING.plus(
        hips=(0.025 * wave(phase, 0.2), 0.008 * breath, 0),
        chest=(-3.5 * breath, 5 * wave(phase, 0.3), -2 * wave(phase, 0.25)),
        head=(-18 * sniff, 20 * wave(phase, 0.3), 5 * wave(phase, 0.4)),
        jaw=6 - 6 * wave(phase, 0.05, beats=2),
        left_hand=(0.035 * wave(phase, 0.06, beats=2), 0.02 * breath, 0),
        right_hand=(-0.035 * wave(phase, 0.06, beats=2), 0.02 * breath, 0),
        right_wrist=14 * wave(phase, 0.1, beats=2),
    )


def _travelling(stance: Stance, phase: float, stride: float, way: int, step: Step) -> Stance:
    if way in BACKWARD:
        step = replace(step, strike=20, push=-6, behind=0)
    turned = stance.plus(pelvis=(0, 0.7 * LEGS_FACE[way], 0))
    return stepping(turned, phase, stride, (step, step), way * 360 / DIRECTIONS, LEGS_FACE[way])


def _walk(way: int, stride: float, phase: float) -> Stance:
    def thud(delay: float) -> float:
        return pulse(phase, delay, 0.11) + pulse(phase, delay + 0.5, 0.11)

    # Each footfall travels up the body: first the hips, then the chest, then the head and the arms.
    roll, left_leads = wave(phase, 0.31), wave(phase, 0.05)
    stance = LOOMING.plus(
        hips=(0.1 * roll, 0.015 - 0.05 * thud(0.06), 0),
        pelvis=(0, -9 * wave(phase), -4 * roll),
        chest=(6 * thud(0.09), 13 * left_leads, -8 * wave(phase, 0.36)),
        head=(8 * thud(0.12) - 2, 3 * left_leads, -3 * wave(phase, 0.42)),
        jaw=10 * thud(0.13),
        left_hand=(0.05 * roll, -0.04 * thud(0.13), -0.25 * wave(phase, 0.1)),
        left_thumb=(0, -0.25 * wave(phase, 0.16), 0),
        right_hand=(0.05 * roll, -0.04 * thud(0.13), 0.25 * wave(phase, 0.1)),
        right_wrist=12 * wave(phase, 0.7),
    )
    return _travelling(stance, phase, stride, way, _STOMP)


def _run(way: int, stride: float, phase: float) -> Stance:
    left_leads, lean = wave(phase, 0.96), 0.2 if way else 1.0
    stance = LOOMING.plus(
        hips=(0.045 * wave(phase, 0.2), -0.02 - 0.04 * wave(phase, 0.18, beats=2), 0),
        pelvis=(12 * lean, -10 * left_leads, 0),
        chest=(20 * lean + 4 * wave(phase, 0.22, beats=2), 16 * left_leads, -5 * wave(phase, 0.25)),
        head=(4 * wave(phase, 0.28, beats=2), 0, 0),
        jaw=14,
        left_hand=(0.05, 0.22 - 0.08 * left_leads, -0.45 * left_leads),
        left_thumb=(0, 0.2 - 0.6 * left_leads, 0),
        right_hand=(-0.05, 0.22 + 0.08 * left_leads, 0.45 * left_leads),
    )
    return _travelling(stance, phase, stride, way, _CHARGE)


# It roars with both arms up, and brings them down together with all its weight.
_REARING = LOOMING.but(
    hips=(0, -0.02, -0.08),
    chest=(-14, 12, 0),
    head=(-20, 0, 0),
    jaw=22,
    left_hand=(0.36, 0.5, 0.08),
    left_elbow=(1, -0.1, 0.5),
    left_thumb=(-0.3, 0.15, -1),
    right_hand=(-0.36, 0.56, 0.22),
    right_elbow=(-1, -0.1, 0.5),
    right_thumb=(0.8, 0.2, -0.6),
    right_wrist=-15,
)
_SMASHING = LOOMING.but(
    hips=(0, -0.15, 0.07),
    pelvis=(14, -4, 0),
    chest=(38, -8, 0),
    head=(8, 0, 0),
    jaw=12,
    left_hand=(-0.2, -0.36, 0.86),
    left_elbow=(1, -0.6, -0.2),
    left_thumb=(-0.2, 0.6, 0.9),
    right_hand=(0.16, -0.36, 0.86),
    right_elbow=(-1, -0.6, -0.2),
    right_thumb=(0.7, 0.7, 0.3),
)
_ATTACK = {
    0: LOOMING,
    0.13: LOOMING.plus(
        hips=(0, -0.02, -0.03),
        left_hand=(0.2, 0.7, 0.35),
        left_elbow=(0, -0.7, 0.4),
        left_thumb=(0, 1.1, -0.8),
        right_hand=(-0.2, 0.7, 0.35),
        right_elbow=(0, -0.7, 0.4),
        right_thumb=(0, 0.7, -0.7),
        jaw=8,
    ),
    0.27: _REARING,
    0.35: _REARING.plus(chest=(-3, 2, 0), left_hand=(0, 0.06, -0.05), right_hand=(0, 0.06, -0.05)),
    0.405: _REARING.but(
        chest=(12, 2, 0),
        head=(-8, 0, 0),
        left_hand=(0.05, 0.35, 0.75),
        left_thumb=(-0.2, 1, -0.3),
        right_hand=(-0.08, 0.4, 0.75),
        right_thumb=(0.7, 0.7, -0.3),
    ),
    BLOW_LANDS: _SMASHING,
    0.55: _SMASHING.plus(
        hips=(0, -0.05, 0.01),
        chest=(10, 0, 0),
        head=(14, 0, 0),
        jaw=-16,
        left_hand=(0.05, -0.42, -0.36),
        left_thumb=(0, -0.5, 0),
        right_hand=(-0.05, -0.42, -0.36),
    ),
    0.72: _SMASHING.plus(
        left_hand=(0.2, -0.45, -0.45), left_thumb=(0, -0.5, 0), right_hand=(-0.2, -0.45, -0.45)
    ),
    1: LOOMING,
}

_STRUCK = LOOMING.plus(
    chest=(-15, 14, -4),
    head=(-14, 18, -6),
    jaw=16,
    left_hand=(0.14, 0.14, 0.05),
    right_hand=(-0.16, 0.3, 0.2),
)
_FLINCH = {0: LOOMING, 0.2: _STRUCK, 0.6: LOOMING.plus(chest=(4, -3, 0), head=(6, -6, 0), jaw=6), 1: LOOMING}

# The first half roars, paws the floor and crouches like a bull. The second picks itself up, and shakes its head.
_ROARING = _REARING.but(
    chest=(-20, 0, 0),
    head=(-30, 0, 0),
    left_hand=(0.85, 0.15, -0.1),
    left_elbow=(0.5, -0.5, -1),
    left_thumb=(0, 0.7, 0.7),
    right_hand=(-0.85, 0.15, -0.1),
    right_elbow=(-0.5, -0.5, -1),
    right_thumb=(0, 0.7, 0.7),
)
_CROUCHING = LOOMING.but(
    hips=(0, -0.22, -0.1),
    pelvis=(26, 0, 0),
    chest=(50, -10, 0),
    head=(6, 0, 0),
    jaw=14,
    left_foot=(0.1, 0, 0.16),
    right_foot=(-0.1, 0, -0.42),
    right_sole=(30, -12, 0),
    left_hand=(0.5, -0.5, -0.5),
    left_thumb=(0.2, -0.4, 1),
    right_hand=(-0.2, -0.8, 0.4),
)
_PAWING = _CROUCHING.plus(
    hips=(0.04, 0.06, 0), chest=(-8, 6, 0), right_foot=(0, 0.16, 0.5), right_sole=(-30, 0, 0)
)
_DAZED = LOOMING.but(
    hips=(0, -0.26, -0.06),
    pelvis=(22, 0, 0),
    chest=(52, 0, 0),
    head=(48, 0, 0),
    jaw=18,
    left_hand=(0.2, -0.85, 0.15),
    left_thumb=(0.5, 0, 1),
    right_hand=(-0.15, -0.92, 0.1),
)
_WIND_UP_AND_STAGGER = {
    0: LOOMING,
    0.1: _ROARING,
    0.17: _ROARING.plus(chest=(-4, 0, 0), jaw=4),
    0.26: _PAWING,
    0.32: _CROUCHING,
    0.38: _PAWING,
    0.44: _CROUCHING,
    0.5: _CROUCHING.plus(hips=(0, -0.04, -0.04)),
    0.55: _STRUCK.plus(hips=(0, 0, -0.12), chest=(-10, 0, 0), head=(-14, 0, 0)),
    0.64: _DAZED,
    0.72: _DAZED.plus(hips=(0.07, 0, 0), chest=(0, 10, -10), head=(0, 26, -16)),
    0.8: _DAZED.plus(hips=(-0.07, 0.02, 0), chest=(-4, -10, 10), head=(-6, -26, 16)),
    0.88: _DAZED.plus(hips=(0.03, 0.08, 0), chest=(-14, 5, -4), head=(-22, 22, -8)),
    1: LOOMING,
}

# It howls, drops to its knees, sways there a moment, and comes down on its face.
_KNEELING = LOOMING.but(
    hips=(0, -0.62, -0.1),
    chest=(12, 0, 0),
    head=(-16, 0, 0),
    jaw=20,
    left_foot=(0.09, 0, -0.72),
    left_sole=(95, 8, 0),
    right_foot=(-0.09, 0, -0.74),
    right_sole=(95, -8, 0),
    left_thumb=(0.4, 0.3, 1),
)
_PRONE = _KNEELING.but(
    hips=(0, -1.1, 0.2),
    pelvis=(90, 0, 0),
    chest=(100, 0, 0),
    head=(35, 55, 85),
    crane=0,
    jaw=12,
    left_foot=(0.2, 0, -1.34),
    left_sole=(115, 14, 0),
    left_knee=60,
    right_foot=(-0.22, 0, -1.3),
    right_sole=(110, -24, 0),
    right_knee=-70,
    left_hand=(0.75, -0.6, 0.15),
    left_elbow=(0.4, 0.1, -1),
    left_thumb=(-0.1, 0, 1),
    right_hand=(-0.4, -0.6, -0.85),
    right_elbow=(-1, 0.3, 0),
    right_thumb=(0.8, -0.5, 0),
)
_FALL = {
    0: LOOMING,
    0.14: _STRUCK.plus(
        chest=(-16, 0, 0), head=(-18, 0, 0), left_hand=(0.2, 0.3, 0), right_hand=(-0.2, 0.3, 0)
    ),
    0.34: _KNEELING,
    0.42: _KNEELING.plus(chest=(12, 0, 3), head=(34, 0, 8), jaw=-10),
    0.54: _KNEELING.plus(hips=(0, 0, 0.05), pelvis=(14, 0, 0), chest=(18, 0, -3), head=(30, -8, 14)),
    0.74: _PRONE,
    0.82: _PRONE.plus(chest=(-5, 0, 0), head=(-8, 0, -6), left_foot=(0, 0.14, 0), right_foot=(0, 0.1, 0)),
    0.92: _PRONE,
    1: _PRONE,
}
