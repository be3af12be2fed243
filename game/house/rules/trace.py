"""The house and its actors as plain data, for the lines of a trace."""

from dataclasses import asdict
from typing import Any

from game.house.rules.actors import KIND_NAMES, PLAYER_ROW, Actors
from game.house.rules.level import Level


def describe_level(level: Level) -> dict[str, Any]:
    """The plan, the settings and the starting state."""
    plan = level.plan
    return {
        "seed": plan.seed,
        "level": level.number,
        "tiles": plan.rows,
        "regions": plan.regions.tolist(),
        "floors": list(plan.floors),
        "rooms": [list(room) for room in plan.rooms],
        "hallways": [list(hallway) for hallway in plan.hallways],
        "plates": [list(plate) for plate in plan.plates],
        "relic": plan.relic and list(plan.relic),
        "difficulty": level.terms.difficulty,
        "settings": asdict(level.settings),
        "actors": describe_actors(level.start, level.settings.player_stamina),
    }


def describe_actors(actors: Actors, stamina: float) -> list[dict[str, Any]]:
    """One entry for each row; the player's also has its stamina."""
    columns = actors.kind, actors.position, actors.heading, actors.radius, actors.health, actors.attacking
    rows = zip(*(column.tolist() for column in columns), strict=True)
    described = [
        {
            "id": row,
            "kind": KIND_NAMES[kind],
            "x": x,
            "y": y,
            "heading": heading,
            "radius": radius,
            "health": health,
            "attacking": attacking,
        }
        for row, (kind, (x, y), heading, radius, health, attacking) in enumerate(rows)
    ]
    described[PLAYER_ROW]["stamina"] = stamina
    return described
