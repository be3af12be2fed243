"""What each level and difficulty changes in the default settings. `docs/balance.md` has the results."""

from engine.core.errors import UserError

Changes = dict[str, float]

DIFFICULTIES = ("easy", "normal", "hard")
CHARGE, ARMOUR, SPORES = {"master_charge": 1}, {"master_armour": 1}, {"master_spores": 1}

CAMPAIGN: tuple[Changes, ...] = (
    {},
    {"zombie_spawn": 0.05, "relic_depth": 0.3},
    {"zombie_spawn": 0.08, "relic_depth": 0.3, "par_lives": 2, **CHARGE},
    {"zombie_spawn": 0.06, "relic_depth": 0.4, "par_lives": 2, **ARMOUR},
    {"zombie_spawn": 0.08, "relic_depth": 0.4, "par_lives": 2, **SPORES},
    {"zombie_spawn": 0.12, "relic_depth": 0.4, "par_lives": 3, "plates": 3, **CHARGE},
    {"zombie_spawn": 0.08, "relic_depth": 0.5, "par_lives": 3, **CHARGE, **ARMOUR},
    {"zombie_spawn": 0.08, "relic_depth": 0.5, "par_lives": 3, "plates": 3, **CHARGE, **SPORES},
    {"zombie_spawn": 0.08, "relic_depth": 0.5, "par_lives": 3, **ARMOUR, **SPORES},
    {"zombie_spawn": 0.1, "relic_depth": 0.5, "par_lives": 4, "plates": 3, **CHARGE, **ARMOUR, **SPORES},
)
LAST_LEVEL = len(CAMPAIGN)  # of the campaign; endless mode begins after it

# What each difficulty multiplies.
FACTORS: dict[str, Changes] = {
    "easy": {"player_health": 1.5},
    "normal": {},
    "hard": {"player_health": 0.75},
}


def level_changes(level: int) -> Changes:
    """The settings in which a level differs from the defaults, at normal difficulty."""
    return (
        CAMPAIGN[level - 1] if level <= LAST_LEVEL else CAMPAIGN[min(level - LAST_LEVEL + 1, LAST_LEVEL - 1)]
    )


def difficulty_factors(difficulty: str) -> Changes:
    """What a difficulty multiplies each of a level's settings by."""
    if difficulty not in FACTORS:
        raise UserError(f"There is no difficulty called {difficulty!r}", f"Use {', '.join(DIFFICULTIES)}")
    return FACTORS[difficulty]
