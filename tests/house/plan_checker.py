"""Checks a house from its trace header alone. It shares no code with the generator."""

import numpy as np
from scipy import ndimage

WITH_CORNERS = np.ones((3, 3))


def pieces(marked, structure=None):
    return ndimage.label(marked, structure)[1]


def faults_of(header):
    """The names of the properties that the house lacks."""
    tiles = np.array([list(row) for row in header["tiles"]])
    regions, settings = np.array(header["regions"]), header["settings"]
    wall, obstacle, exits = tiles == "#", tiles == "o", tiles == "E"
    floor = ~wall & ~obstacle
    rim = np.pad(np.zeros_like(floor[2:, 2:]), 1, constant_values=True)

    player, *zombies = header["actors"]
    spawn = int(player["y"]), int(player["x"])
    zombie_tiles = [(int(zombie["y"]), int(zombie["x"])) for zombie in zombies]

    rooms = [np.s_[y : y + height, x : x + width] for x, y, width, height in header["rooms"]]
    hallways = [np.s_[y : y + height, x : x + width] for x, y, width, height in header["hallways"]]
    covered = np.zeros(tiles.shape, int)
    for space in rooms + hallways:
        covered[space] += 1
    in_a_room = (covered == 1) & (tiles != ",")

    # A path on fewer than three floors would have to keep to those at its two ends.
    two_floors, _ = ndimage.label(np.isin(regions, [regions[spawn], *regions[exits]]), WITH_CORNERS)
    checkered = (floor[:-1, :-1] == floor[1:, 1:]) & (floor[:-1, 1:] == floor[1:, :-1])

    holds = {
        "known tiles": set("".join(header["tiles"])) <= set("#o.,E"),
        "one exit, in the outer wall": exits.sum() == 1 and (exits & rim).any(),
        "closed outer wall": (wall | exits)[rim].all(),
        "enough rooms": len(rooms) >= settings["rooms"],
        "enough hallways": len(hallways) >= settings["hallways"],
        "enough obstacles": pieces(obstacle, WITH_CORNERS) >= settings["obstacles"],
        "spaces apart": covered.max() == 1,
        "rooms are the room floor": np.array_equal(in_a_room, obstacle | (tiles == ".")),
        "hallways are clear": all((tiles[hallway] == ",").all() for hallway in hallways),
        "loops": pieces(wall, WITH_CORNERS) > 1,  # a loop goes round an island of wall
        "all floor reachable": pieces(floor) == 1,
        "no solid block": not (wall[:-1, :-1] & wall[1:, 1:] & wall[:-1, 1:] & wall[1:, :-1]).any(),
        "rooms in one piece": all(pieces(floor[room]) == 1 for room in rooms),
        "no corner touches": not (checkered & (floor[:-1, :-1] != floor[:-1, 1:])).any(),
        "regions cover the floor": np.array_equal(regions >= 0, floor),
        "different floors": len(set(header["floors"])) == len(header["floors"]) == regions.max() + 1,
        "unbroken wings": all(pieces(regions == wing) == 1 for wing in range(len(header["floors"]))),
        "three floors on every path": two_floors[spawn] not in two_floors[exits],
        "player in a hallway": player["kind"] == "player" and tiles[spawn] == "," and covered[spawn] == 1,
        "zombies in rooms": all(tiles[tile] == "." for tile in zombie_tiles),
        "one zombie a tile": len(set(zombie_tiles)) == len(zombies),
        "one master": [zombie["kind"] for zombie in zombies].count("master") == 1,
    }
    return [name for name, is_true in holds.items() if not is_true]
