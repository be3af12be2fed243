"""What each level and difficulty changes in the default settings. `docs/balance.md` has the results."""

from engine.core.errors import UserError

Changes = dict[str, float]

CHARGE, ARMOUR, SPORES = {"master_charge": 1.0}, {"master_armour": 1.0}, {"master_spores": 1.0}


def _house(rooms: int, hallways: int = 4) -> Changes:
    """Wings that follow one another through single doorways, where a horde can gather."""
    return {"rooms": rooms, "hallways": hallways, "chokepoints": 1, "porch": 0}


def _horde(spawn: float, speed: float, decision_rate: float, smell: float) -> Changes:
    """Quick decisions do the most to stop a runner, and cost a fighter the least."""
    names = "zombie_spawn", "zombie_speed", "zombie_decision_rate", "zombie_smell"
    return dict(zip(names, (spawn, speed, decision_rate, smell), strict=True))


def _relic(plates: int, depth: float) -> Changes:
    return {"plates": plates, "relic_depth": depth}


def _par(lives: int, seconds: float) -> Changes:
    return {"par_lives": lives, "par_time": seconds}


DROWSY = _horde(0.06, 0.5, 1.2, 18)
COMMON = _horde(0.08, 0.6, 0.8, 22)
SPARSE = _horde(0.04, 0.6, 0.8, 22)
DULL_NOSED = _horde(0.09, 0.7, 0.7, 12)  # until the spores reach them
FRAIL = _horde(0.18, 0.55, 0.8, 20) | {"random_health": 8, "line_health": 12}
KEEN = _horde(0.085, 0.7, 0.7, 26)
QUICK = _horde(0.06, 1.3, 0.5, 26)
TOUGH = _horde(0.05, 0.45, 0.8, 22) | {"random_health": 32, "line_health": 44}
THRONG = _horde(0.09, 0.7, 0.6, 22)

CAMPAIGN: tuple[Changes, ...] = (
    {},
    _house(15) | DROWSY | _relic(2, 0.2) | _par(2, 180),
    _house(17) | COMMON | CHARGE | _relic(2, 0.3) | _par(3, 240),
    _house(18) | SPARSE | ARMOUR | _relic(2, 0.6) | _par(3, 240),
    _house(18) | DULL_NOSED | SPORES | _relic(2, 0.5) | _par(4, 300),
    _house(15) | FRAIL | CHARGE | _relic(3, 0.2) | _par(3, 240),
    _house(18, hallways=9) | KEEN | CHARGE | ARMOUR | _relic(2, 0.6) | _par(4, 330),
    _house(20) | QUICK | CHARGE | SPORES | _relic(3, 0.3) | _par(4, 300),
    _house(22) | TOUGH | ARMOUR | SPORES | _relic(2, 0.7) | _par(4, 360),
    _house(22) | THRONG | CHARGE | ARMOUR | SPORES | _relic(3, 0.4) | _par(5, 420),
)
LAST_LEVEL = len(CAMPAIGN)  # of the campaign; endless mode begins after it

# Endless mode takes the next of each on every level. Their counts share no factor, so all pairs come up.
ENDLESS_HORDES = COMMON, QUICK, FRAIL, TOUGH, KEEN
ENDLESS_SKILLS = (
    *(CHARGE, ARMOUR, CHARGE | SPORES, CHARGE | ARMOUR),
    *(SPORES, ARMOUR | SPORES, CHARGE | ARMOUR | SPORES),
)
ENDLESS_CLIMB = 20  # levels over which it rises, after which it stays as hard
ENDLESS_ROOMS, ENDLESS_CROWDING, ENDLESS_PAR = (17, 22), (1.0, 1.15), (3, 5)  # at its start, and at the top
SECONDS_PER_LIFE = 80  # of par

# What each difficulty multiplies.
FACTORS: dict[str, Changes] = {
    "easy": {"player_health": 1.5, "zombie_spawn": 0.8},
    "normal": {},
    "hard": {"player_health": 0.8, "zombie_spawn": 1.1, "par_lives": 1.3, "par_time": 1.3},
}
DIFFICULTIES = tuple(FACTORS)


def level_changes(level: int) -> Changes:
    """The settings in which a level differs from the defaults, at normal difficulty."""
    return CAMPAIGN[level - 1] if level <= LAST_LEVEL else _endless(level - LAST_LEVEL - 1)


def difficulty_factors(difficulty: str) -> Changes:
    """What a difficulty multiplies each of a level's settings by."""
    if difficulty not in FACTORS:
        raise UserError(f"There is no difficulty called {difficulty!r}", f"Use {', '.join(DIFFICULTIES)}")
    return FACTORS[difficulty]


def _endless(night: int) -> Changes:
    """The first night is 0, and is as hard as level 3."""

    def risen(start: float, top: float) -> float:
        return start + (top - start) * min(night / ENDLESS_CLIMB, 1)

    horde, lives = ENDLESS_HORDES[night % len(ENDLESS_HORDES)], round(risen(*ENDLESS_PAR))
    return (
        _house(round(risen(*ENDLESS_ROOMS)))
        | horde
        | {"zombie_spawn": round(horde["zombie_spawn"] * risen(*ENDLESS_CROWDING), 4)}
        | ENDLESS_SKILLS[night % len(ENDLESS_SKILLS)]
        | _relic(2 + night % 2, 0.3)
        | _par(lives, lives * SECONDS_PER_LIFE)
    )
