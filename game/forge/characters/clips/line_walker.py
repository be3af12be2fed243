"""The line walker: bolt upright, it goose-steps on locked knees with its club held before it."""

from engine.assets.model import Clip
from game.forge.characters.clips.footwork import Step, stepping
from game.forge.characters.clips.stance import STANDING, Stance, pulse, wave
from game.forge.characters.clips.studio import Studio
from game.house.rules.actors import LINE
from game.house.view.gait import BLOW_LANDS, RUN_STRIDE, SWING_SECONDS, WALK_STRIDE

AT_ATTENTION = STANDING.but(
    hips=(0, -0.008, 0),
    chest=(-4, 0, -2),
    head=(-7, 0, 11),
    left_foot=(0.01, 0, 0.05),
    left_sole=(0, 10, 0),
    right_foot=(-0.01, 0, -0.06),
    right_sole=(0, -12, 0),
    left_hand=(0.16, -0.5, 0.48),
    left_elbow=(0.3, -1, -0.5),
    left_thumb=(0.2, 1, 0.1),
    right_hand=(-0.17, -0.98, 0.02),
)

_MARCH = Step(
    planted=0.6,
    lift=0.13,
    highest=0.68,
    early=0.28,
    kick=0.36,
    strike=-24,
    push=16,
    carry=-22,
    behind=0.03,
    arc=0.04,
    splay=9,
)
_CHARGE = Step(planted=0.42, lift=0.18, highest=0.55, strike=-18, push=36, carry=5, behind=0.06, arc=0.04)


def clips(studio: Studio) -> list[Clip]:
    """All of the line walker's clips."""
    return [
        studio.cycle("idle", 4.0, _idle),
        studio.gait("walk", WALK_STRIDE[LINE], 0.5, _walk),
        studio.gait("run", RUN_STRIDE[LINE], 2.0, _run),
        studio.action("attack", SWING_SECONDS[LINE], _ATTACK),
        studio.action("flinch", 0.45, _FLINCH),
        studio.fall(1.2, _FALL),
    ]


def _snap(swing: float) -> float:
    """A swing from -1 to 1 that hurries through the middle and waits at each end, like clockwork."""
    return 1.6 * swing / (1 + 0.6 * swing * swing)


def _idle(phase: float) -> Stance:
    sway, look = wave(phase), _snap(_snap(_snap(wave(phase, 0.2))))
    return AT_ATTENTION.plus(
        hips=(0.012 * sway, 0, 0.015 * wave(phase, 0.25)),
        chest=(1.5 * wave(phase, 0.25), 3 * look, -1.5 * sway),
        head=(0, 24 * look, 0),
        jaw=5 * pulse(phase, 0.7, 0.2) * (1 + wave(phase, beats=8)),
        left_thumb=(0, 0, 0.25 * pulse(phase, 0.3, 0.1)),
    )


def _walk(stride: float, phase: float) -> Stance:
    # With no give in the knees, the whole body rocks sideways to let each leg by, and jars as it lands.
    rock, left_leads = wave(phase, 0.3), _snap(wave(phase, 0.98))
    jar = pulse(phase, 0.05, 0.08) + pulse(phase, 0.55, 0.08)
    stance = AT_ATTENTION.plus(
        hips=(0.045 * rock, 0.008 - 0.008 * jar, 0),
        pelvis=(0, -9 * left_leads, -4.5 * rock),
        chest=(3.5 * jar, 7 * left_leads, -5 * rock),
        head=(7 * (pulse(phase, 0.09, 0.1) + pulse(phase, 0.59, 0.1)), 0, -4 * rock),
        jaw=9 * jar,
        left_hand=(0, -0.03 * jar, -0.07 * left_leads),
        left_thumb=(0.08 * rock, 0, 0.14 * jar),
        right_hand=(0, 0, 0.08 + 0.48 * left_leads),
        right_thumb=(0, 0.45 * left_leads, 0),
    )
    return stepping(stance, phase, stride, (_MARCH, _MARCH))


def _run(stride: float, phase: float) -> Stance:
    left_leads = wave(phase, 0.95)
    stance = AT_ATTENTION.but(
        left_hand=(0.35, 0.3, 0.45), left_thumb=(0.1, 1, -0.6), left_elbow=(1, -1, 0.2)
    ).plus(
        hips=(0.025 * wave(phase, 0.2), -0.03 - 0.02 * wave(phase, 0.17, beats=2), 0),
        pelvis=(8, -10 * left_leads, 0),
        chest=(15, 9 * left_leads, -4 * wave(phase, 0.22)),
        head=(4 * wave(phase, 0.22, beats=2), 0, 0),
        jaw=12,
        left_hand=(0, -0.06 * wave(phase, 0.25, beats=2), -0.1 * left_leads),
        right_hand=(0, 0.1, 0.7 * left_leads),
        right_thumb=(0, 0.7 * left_leads, 0),
    )
    return stepping(stance, phase, stride, (_CHARGE, _CHARGE))


# The club goes straight up, hangs there, and comes straight down.
_RAISED = AT_ATTENTION.but(
    hips=(0.01, -0.01, -0.06),
    chest=(-16, 20, 4),
    head=(-12, 0, 6),
    jaw=16,
    left_hand=(0.2, 0.8, -0.05),
    left_elbow=(0.7, 0, 1),
    left_thumb=(0, 0.1, -1),
    right_hand=(-0.3, -0.45, 0.8),
    right_thumb=(0.6, 0.7, 0.3),
)
_LANDING = AT_ATTENTION.but(
    hips=(0, -0.05, 0.1),
    pelvis=(10, -8, 0),
    chest=(24, -18, -3),
    head=(4, 0, 8),
    jaw=8,
    right_sole=(22, -12, 0),
    left_hand=(-0.12, -0.08, 0.97),
    left_elbow=(0.5, -1, 0),
    left_thumb=(-0.1, 0.5, 1),
    right_hand=(-0.25, -0.9, -0.3),
)
_ATTACK = {
    0: AT_ATTENTION,
    0.24: _RAISED,
    0.34: _RAISED.plus(chest=(-2, 3, 0), left_thumb=(0, -0.25, 0)),
    0.4: _RAISED.but(
        hips=(0, -0.02, 0.03),
        chest=(4, 0, 0),
        left_hand=(0.08, 0.72, 0.6),
        left_thumb=(0, 1, -0.35),
        left_elbow=(0.6, -0.6, 0.6),
    ),
    BLOW_LANDS: _LANDING,
    0.55: _LANDING.plus(
        chest=(10, -5, 0), head=(14, 0, 0), jaw=-14, left_hand=(0, -0.6, -0.3), left_thumb=(0, -0.8, 0)
    ),
    0.7: _LANDING.plus(
        chest=(6, -3, 0), head=(6, 0, 0), jaw=-10, left_hand=(0, -0.55, -0.3), left_thumb=(0, -0.6, 0)
    ),
    1: AT_ATTENTION,
}

_STRUCK = AT_ATTENTION.plus(
    chest=(-14, -12, 4), head=(-24, -20, 16), jaw=16, left_hand=(0.15, 0.1, 0), right_hand=(-0.3, 0.1, 0.3)
)
_FLINCH = {
    0: AT_ATTENTION,
    0.15: _STRUCK,
    0.55: AT_ATTENTION.plus(chest=(5, 3, 0), head=(8, 4, 0)),
    1: AT_ATTENTION,
}

# It goes over backward like a plank, as its heels shoot out from under it, and bounces once.
_LAID_OUT = AT_ATTENTION.but(
    hips=(0, -1.1, -0.2),
    pelvis=(-90, 0, 0),
    chest=(-91, 0, 0),
    head=(-88, -14, 20),
    jaw=16,
    left_foot=(0.08, -0.1, 1.02),
    left_sole=(-72, 24, 0),
    right_foot=(-0.08, -0.1, 1.02),
    right_sole=(-70, -28, 0),
    left_hand=(0.9, -0.3, 0.15),
    left_elbow=(0, -0.3, 1),
    left_thumb=(0.2, -0.08, -1),
    right_hand=(-0.42, -0.3, 0.88),
    right_elbow=(-1, 0.1, -0.4),
    right_thumb=(0.2, 1, 0),
)
_FALL = {
    0: AT_ATTENTION,
    0.14: _STRUCK,
    0.38: _STRUCK.but(
        hips=(0, -0.055, -0.22),
        pelvis=(-21, 0, 0),
        chest=(-24, 0, 0),
        head=(-22, -8, 12),
        left_foot=(0.03, 0, 0.2),
        left_sole=(-22, 12, 0),
        right_foot=(-0.03, 0, 0.2),
        right_sole=(-22, -14, 0),
        left_hand=(0.5, -0.15, 0.7),
        right_hand=(-0.3, -0.35, 0.85),
    ),
    0.53: _LAID_OUT.but(
        hips=(0, -0.45, -0.23),
        pelvis=(-56, 0, 0),
        chest=(-56, 0, 0),
        head=(-42, -8, 12),
        left_foot=(0.05, 0, 0.78),
        right_foot=(-0.05, 0, 0.78),
        left_hand=(0.6, 0.35, 0.65),
        left_elbow=(0.3, -1, 0.3),
        left_thumb=(0.4, 0.7, -0.6),
        right_hand=(-0.35, 0.3, 0.85),
        right_elbow=(-0.7, -0.7, -0.4),
    ),
    0.63: _LAID_OUT.plus(left_hand=(0, 0.4, 0), right_hand=(0, 0.4, 0)),
    0.73: _LAID_OUT.plus(chest=(5, 0, 0), head=(16, 0, 0), left_foot=(0, 0.24, 0), right_foot=(0, 0.3, 0)),
    0.86: _LAID_OUT.plus(head=(0, 5, -8)),
    1: _LAID_OUT,
}
