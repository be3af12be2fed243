"""Floor plans: generated from a seed, or read from a map file. The rules and the view both start from one."""

from game.house.plan.generator import generate_plan
from game.house.plan.map_file import plan_from_rows, read_map, read_map_rows
from game.house.plan.plan import (
    EXIT,
    HALLWAY,
    NO_REGION,
    OBSTACLE,
    ROOM,
    STYLES,
    WALL,
    Obstacle,
    Plan,
    Rect,
    Zombie,
)

__all__ = [
    "EXIT",
    "HALLWAY",
    "NO_REGION",
    "OBSTACLE",
    "ROOM",
    "STYLES",
    "WALL",
    "Obstacle",
    "Plan",
    "Rect",
    "Zombie",
    "generate_plan",
    "plan_from_rows",
    "read_map",
    "read_map_rows",
]
