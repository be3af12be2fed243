"""The random walker: hunched and lopsided, it lurches onto its left foot and drags its right one after."""

from engine.assets.model import Clip
from game.forge.characters.clips.footwork import Step, stepping
from game.forge.characters.clips.stance import STANDING, Stance, pulse, wave
from game.forge.characters.clips.studio import Studio
from game.house.rules.actors import RANDOM
from game.house.view.gait import BLOW_LANDS, RUN_STRIDE, SWING_SECONDS, WALK_STRIDE

HUNCHED = STANDING.but(
    hips=(0.02, -0.085, -0.05),
    pelvis=(8, -8, 3),
    chest=(44, -8, 9),
    head=(-4, 4, -16),
    crane=22,
    jaw=5,
    left_foot=(0.04, 0, 0.12),
    left_sole=(0, 4, 0),
    left_knee=-10,
    right_foot=(-0.09, 0, -0.16),
    right_sole=(16, -32, 0),
    right_knee=22,
    left_hand=(0.14, -0.34, 0.82),
    left_elbow=(0.8, -1, -0.2),
    left_thumb=(-1, 0.2, 0.1),
    left_wrist=24,
    right_hand=(-0.1, -0.95, 0.14),
    right_thumb=(0.7, 0, 0.7),
    right_wrist=14,
)

_LURCH = Step(
    planted=0.68, lift=0.1, highest=0.5, strike=-8, push=24, carry=8, behind=-0.06, wide=0.02, splay=2
)
_DRAG = Step(planted=0.58, lift=0, strike=10, push=42, carry=46, behind=0.2, wide=0.05, arc=0.07, splay=32)
_BOUND = Step(planted=0.46, lift=0.22, strike=-6, push=42, carry=30, behind=0.05, wide=0.02)
_HOBBLE = Step(
    planted=0.38, lift=0.07, strike=8, push=46, carry=40, behind=0.16, wide=0.05, arc=0.1, splay=24
)


def clips(studio: Studio) -> list[Clip]:
    """All of the random walker's clips."""
    return [
        studio.cycle("idle", 4.0, _idle),
        studio.gait("walk", WALK_STRIDE[RANDOM], 0.5, _walk),
        studio.gait("run", RUN_STRIDE[RANDOM], 2.0, _run),
        studio.action("attack", SWING_SECONDS[RANDOM], _ATTACK),
        studio.action("flinch", 0.5, _FLINCH),
        studio.fall(1.2, _FALL),
    ]


def _idle(phase: float) -> Stance:
    sway, twitch = wave(phase), pulse(phase, 0.62, 0.06)
    return HUNCHED.plus(
        hips=(0.035 * sway, 0.008 * wave(phase, beats=2), 0.02 * wave(phase, 0.25)),
        chest=(3 * wave(phase, 0.1, beats=2), 5 * wave(phase, 0.2), -4 * wave(phase, 0.1)),
        head=(-14 * pulse(phase, 0.25, 0.2), 18 * wave(phase, 0.3) - 14 * twitch, 16 * twitch),
        jaw=12 * pulse(phase, 0.25, 0.15) + 3 * wave(phase, beats=6),
        left_hand=(0.05 * wave(phase, 0.2), -0.36 + 0.08 * twitch, -0.3),
        right_hand=(0.07 * wave(phase, 0.25), 0, 0.06 * wave(phase, 0.35)),
    )


def _walk(stride: float, phase: float) -> Stance:
    # It drops onto the good foot, then heaves its trunk up and over that foot to haul the bad one along.
    drop, heave = pulse(phase, 0.06, 0.2), pulse(phase, 0.36, 0.26)
    stance = HUNCHED.plus(
        hips=(0.06 * wave(phase, 0.3), 0.035 * heave - 0.05 * drop, 0.045 * wave(phase, 0.1)),
        pelvis=(0, -11 * wave(phase, 0.05), -8 * heave),
        chest=(9 * drop - 9 * heave, 9 * wave(phase, 0.1), -11 * wave(phase, 0.36)),
        head=(13 * pulse(phase, 0.15, 0.2) - 6 * heave, 7 * wave(phase, 0.3), -10 * wave(phase, 0.5)),
        jaw=11 * pulse(phase, 0.2, 0.25) + 2 * wave(phase, beats=3),
        left_hand=(0.07 * wave(phase, 0.45), -0.11 * wave(phase, 0.2), 0.05 * wave(phase, 0.6)),
        left_wrist=14 * wave(phase, 0.75),
        right_hand=(0.08 * wave(phase, 0.55) - 0.04, 0, 0.24 * wave(phase, 0.2)),
        right_wrist=12 * wave(phase, 0.35),
    )
    return stepping(stance, phase, stride, (_LURCH, _DRAG))


def _run(stride: float, phase: float) -> Stance:
    stance = HUNCHED.but(
        right_hand=(-0.25, -0.4, 0.7), right_thumb=(1, 0.2, 0), right_elbow=(-1, -1, -0.3)
    ).plus(
        hips=(0.04 * wave(phase, 0.22), -0.035 * wave(phase, 0.17, beats=2), 0.05),
        pelvis=(8, -12 * wave(phase), 5 * wave(phase, 0.7)),
        chest=(4 + 5 * wave(phase, 0.2), 12 * wave(phase, 0.03), -8 * wave(phase, 0.3)),
        head=(6 * wave(phase, 0.28, beats=2) - 4, 0, -8 * wave(phase, 0.42)),
        jaw=9 + 5 * wave(phase, 0.3),
        left_hand=(0, 0.12 - 0.18 * wave(phase, 0.1), -0.1 * wave(phase)),
        right_hand=(0, 0.24 * wave(phase, 0.1), 0.16 * wave(phase)),
    )
    return stepping(stance, phase, stride, (_BOUND, _HOBBLE))


# It rears back with both claws up, then throws itself forward to rake and bite.
_REACHING = HUNCHED.but(right_hand=(-0.2, -0.4, 0.7), right_thumb=(1, 0.2, 0.1), right_elbow=(-0.8, -1, -0.2))
_RAKING = _REACHING.but(
    hips=(0, -0.14, 0.16),
    chest=(54, 14, -2),
    head=(-8, 0, 8),
    jaw=18,
    right_sole=(38, -32, 0),
    left_hand=(-0.02, 0.2, 0.95),
    right_hand=(0.15, -0.02, 0.97),
    left_wrist=10,
    right_wrist=30,
)
_ATTACK = {
    0: _REACHING,
    0.3: _REACHING.but(
        hips=(0, -0.05, -0.12),
        chest=(8, -24, 4),
        head=(-22, 0, -10),
        jaw=20,
        left_hand=(0.42, 0.3, 0.5),
        right_hand=(-0.42, 0.68, 0.12),
        right_elbow=(-1, -0.3, 0),
        left_wrist=-25,
        right_wrist=-30,
    ),
    BLOW_LANDS: _RAKING,
    0.62: _RAKING.but(
        chest=(62, 22, -4),
        head=(14, 0, 14),
        jaw=-8,
        left_hand=(-0.15, -0.45, 0.65),
        right_hand=(0.35, -0.65, 0.45),
        left_wrist=45,
        right_wrist=50,
    ),
    1: _REACHING,
}

_STRUCK = HUNCHED.plus(
    chest=(-38, 24, -12),
    head=(-26, 32, -14),
    jaw=15,
    left_hand=(0.3, 0.25, -0.15),
    right_hand=(-0.35, 0.25, 0.1),
)
_FLINCH = {0: HUNCHED, 0.16: _STRUCK, 0.6: HUNCHED.plus(chest=(6, -4, 2), head=(12, -8, 6)), 1: HUNCHED}

# Its strings are cut: it reels, sits down hard, and sprawls on its back.
_SPRAWLED = HUNCHED.but(
    hips=(0, -1.1, -0.12),
    pelvis=(-86, 0, 0),
    chest=(-92, 0, 8),
    head=(-55, 50, -65),
    crane=0,
    jaw=16,
    left_foot=(0.02, -0.1, 0.72),
    left_sole=(-45, 55, 0),
    left_knee=72,
    right_foot=(-0.2, -0.1, 1.05),
    right_sole=(-60, -40, 0),
    right_knee=-40,
    left_hand=(0.68, -0.3, -0.5),
    left_elbow=(0.7, 0.1, 0.8),
    left_thumb=(-0.3, 0.3, -1),
    right_hand=(-0.6, -0.3, 0.68),
    right_elbow=(-1, 0.1, -0.6),
    right_thumb=(0, 1, 0.2),
)
_FALL = {
    0: HUNCHED,
    0.14: _STRUCK.plus(hips=(0, 0.02, 0.03), chest=(-12, 0, 0)),
    0.42: _STRUCK.but(
        hips=(0, -0.72, -0.14),
        pelvis=(-22, 0, 0),
        chest=(8, 12, 8),
        head=(28, 15, -10),
        left_foot=(0.07, 0, 0.3),
        left_sole=(-14, 22, 0),
        left_knee=22,
        right_foot=(-0.12, 0.06, 0.38),
        right_sole=(-20, -30, 0),
        right_knee=-12,
        left_hand=(0.45, 0.2, 0.65),
        right_hand=(-0.45, -0.1, 0.7),
        right_elbow=(-1, -0.4, -0.5),
    ),
    0.53: _SPRAWLED.but(
        pelvis=(-58, 0, 0),
        chest=(-42, 6, 8),
        head=(5, 20, -15),
        left_knee=30,
        right_foot=(-0.16, 0.12, 0.85),
        left_hand=(0.6, 0.5, 0.3),
        left_elbow=(1, -0.6, 0),
        left_thumb=(-0.7, 0.4, -0.5),
        right_hand=(-0.5, 0.3, 0.7),
    ),
    0.66: _SPRAWLED.plus(right_foot=(0, 0.25, 0), left_hand=(0, 0.5, 0), left_knee=-25, head=(0, -20, 30)),
    0.78: _SPRAWLED.plus(chest=(6, 0, 0), head=(10, -6, 12), right_hand=(0, 0.3, 0), left_knee=-12),
    1: _SPRAWLED,
}
