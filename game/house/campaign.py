"""What each level and difficulty changes in the default settings. `docs/balance.md` has the results."""

from engine.core.errors import UserError

Changes = dict[str, float]

CHARGE, ARMOUR, SPORES = {"master_charge": 1}, {"master_armour": 1}, {"master_spores": 1}


def _house(rooms: int, spawn: float, hallways: int = 4) -> Changes:
    """Wings that follow one another through single doorways, where a horde can gather."""
    return {"chokepoints": 1, "rooms": rooms, "hallways": hallways, "zombie_spawn": spawn}


def _horde(speed: float, decision_rate: float, smell: float) -> Changes:
    return {"zombie_speed": speed, "zombie_decision_rate": decision_rate, "zombie_smell": smell}


def _bodies(random_health: float, line_health: float) -> Changes:
    return {"random_health": random_health, "line_health": line_health}


def _relic(plates: int, depth: float) -> Changes:
    return {"plates": plates, "relic_depth": depth}


def _par(lives: int, seconds: float) -> Changes:
    return {"par_lives": lives, "par_time": seconds}


CAMPAIGN: tuple[Changes, ...] = (
    {},
    _house(12, 0.08) | _relic(2, 0.2) | _par(2, 150),
    _house(14, 0.09) | CHARGE | _relic(2, 0.3) | _par(2, 150),
    _house(16, 0.05) | ARMOUR | _relic(2, 0.5) | _par(2, 150),
    _house(14, 0.10) | _horde(0.6, 2, 9) | SPORES | _relic(2, 0.5) | _par(3, 200),
    _house(10, 0.22) | _bodies(8, 12) | CHARGE | _relic(3, 0.2) | _par(3, 200),
    _house(16, 0.08, hallways=9) | _horde(0.6, 1.5, 20) | CHARGE | ARMOUR | _relic(2, 0.6) | _par(3, 200),
    _house(18, 0.04) | _horde(1.2, 0.7, 22) | CHARGE | SPORES | _relic(3, 0.4) | _par(3, 200),
    _house(22, 0.06) | _horde(0.4, 2, 15) | _bodies(50, 70) | ARMOUR | SPORES | _relic(2, 0.7) | _par(4, 300),
    _house(20, 0.11) | _horde(0.6, 1.5, 15) | CHARGE | ARMOUR | SPORES | _relic(3, 0.5) | _par(4, 300),
)
LAST_LEVEL = len(CAMPAIGN)  # of the campaign; endless mode begins after it

# What each difficulty multiplies.
FACTORS: dict[str, Changes] = {
    "easy": {"player_health": 1.5},
    "normal": {},
    "hard": {"player_health": 0.75},
}
DIFFICULTIES = tuple(FACTORS)


def level_changes(level: int) -> Changes:
    """The settings in which a level differs from the defaults, at normal difficulty."""
    return CAMPAIGN[level - 1 if level <= LAST_LEVEL else min(level - LAST_LEVEL + 1, LAST_LEVEL - 1)]


def difficulty_factors(difficulty: str) -> Changes:
    """What a difficulty multiplies each of a level's settings by."""
    if difficulty not in FACTORS:
        raise UserError(f"There is no difficulty called {difficulty!r}", f"Use {', '.join(DIFFICULTIES)}")
    return FACTORS[difficulty]
