"""Every sound of the house: its files, how loud it plays, and what it interrupts.

A family is one sound in several variants, `sounds/NAME_1.ogg` and so on. Each constant below is a family's
number, or the first of a run of them: `STEP + floor`, in the order of `STYLES`, or `GROAN + breed`.
"""

from engine.core.kernels import kernel
from engine.scene.sound import ANY_CHANNEL, CueSheet, Group, add_cue
from game.common.sound_families import Bank, Family
from game.house.plan import STYLES
from game.house.rules.actors import KIND_NAMES, RANDOM

BREEDS = KIND_NAMES[RANDOM:]
THROAT = 1  # the channel of all that is voiced, so that a death cuts a groan short
_FIRST_LOOP_CHANNEL = 2


FAMILIES: list[Family] = []


def _family(
    name: str,
    variants: int,
    gain: float,
    channel: int = ANY_CHANNEL,
    each: tuple[str, ...] = (),
    group: Group = Group.EFFECTS,
    loop: bool = False,
) -> int:
    """Add a family, or one for `each` suffix, and return the number of the first."""
    first = len(FAMILIES)
    for full_name in [f"{name}_{suffix}" for suffix in each] or [name]:
        own_channel = _FIRST_LOOP_CHANNEL + len(FAMILIES) if loop else channel
        FAMILIES.append(Family(full_name, variants, gain, own_channel, group, loop))
    return first


# The player and past selves. Feet take turns at the odd and the even variants.
STEP = _family("step", 4, gain=0.3, each=STYLES)
RUN = _family("run", 4, gain=0.42, each=STYLES)
GHOST = _family("ghost", 2, gain=0.12)
SWING = _family("swing", 4, gain=0.6)
HURT = _family("hurt", 4, gain=0.7, channel=THROAT)
PANT = _family("pant", 2, gain=0.4, channel=THROAT)
DEATH = _family("death", 2, gain=0.8, channel=THROAT)
REWIND = _family("rewind", 2, gain=0.9)
ESCAPE = _family("escape", 2, gain=0.9)
SURRENDER = _family("surrender", 1, gain=0.8, channel=THROAT)

# Zombies.
TREAD = _family("tread", 4, gain=1.0, each=BREEDS)
SHUFFLE = _family("shuffle", 3, gain=0.9, each=BREEDS)
DRAG = _family("drag", 2, gain=0.8, each=BREEDS, loop=True)
GROAN = _family("groan", 4, gain=1.5, channel=THROAT, each=BREEDS)
SNARL = _family("snarl", 2, gain=2.0, channel=THROAT, each=BREEDS)
GRUNT = _family("grunt", 3, gain=1.3, channel=THROAT, each=BREEDS)
PERISH = _family("perish", 2, gain=1.6, channel=THROAT, each=BREEDS)
BUMP = _family("bump", 4, gain=1.5)

# Blows and bodies.
HIT = _family("hit", 4, gain=2.0)
MAUL = _family("maul", 3, gain=0.9)
FALL = _family("fall", 3, gain=1.2)

# The master's skills.
ROAR = _family("roar", 2, gain=3.0, channel=THROAT)
RUSH = _family("rush", 2, gain=2.4)
CRASH = _family("crash", 2, gain=2.2)
CLANG = _family("clang", 3, gain=1.8)
SPORES = _family("spores", 2, gain=2.0)

# Plates and the relic, which are heard all through the house.
PLATE_DOWN = _family("plate_down", 1, gain=0.5)
PLATE_UP = _family("plate_up", 1, gain=0.35)
UNLOCK = _family("unlock", 1, gain=0.7)
RELIC = _family("relic", 1, gain=0.7)

# The backdrop, in the order of loading.
HOUSE = _family("house", 1, gain=0.14, group=Group.AMBIENCE, loop=True)
DRONE = _family("drone", 1, gain=0.28, group=Group.MUSIC, loop=True)
STRINGS = _family("strings", 1, gain=0.36, group=Group.MUSIC, loop=True)
PULSE = _family("pulse", 1, gain=0.7, group=Group.MUSIC, loop=True)
HEART = _family("heart", 1, gain=0.6, group=Group.AMBIENCE, loop=True)
OUTDOORS = _family("outdoors", 1, gain=1.0, group=Group.AMBIENCE, loop=True)
CREAK = _family("creak", 4, gain=0.08, group=Group.AMBIENCE)
THUNDER = _family("thunder", 2, gain=0.3, group=Group.AMBIENCE)

BANK = Bank(FAMILIES)
TABLE = BANK.table  # a kernel can read a global array, but no attribute


@kernel
def cue(sheet: CueSheet, family: int, variant: int, source: int, gain: float, pitch: float) -> None:
    """Cue one of a family's sounds, at `gain` times the family's own. `variant` may be any integer."""
    row = TABLE[family]
    add_cue(sheet, row.first + variant % row.variants, source, row.channel, gain * row.gain, pitch)
