"""Where the player and the bot begin."""

import random

import numpy as np

from engine.core.arrays import Bools
from game.doom.rules.map import Map, Place

_TRIES = 16  # if so many starts leave the bot no room, their regions are of a few tiles each
_OUT_OF_SIGHT, _NOT_TOUCHING, _NOT_ONE_MOVE_AWAY = range(3)  # the gaps between the two, from the best


def choose_starts(dungeon: Map, chance: random.Random, with_bot: bool) -> tuple[Place, Place | None]:
    """The player's and the bot's. Those that the file fixes stand. A region too small for both has no bot."""
    player, bot = dungeon.player_start, dungeon.bot_start if with_bot else None
    if bot is not None:
        return (player, bot) if player is not None else _beside_fixed_bot(dungeon, bot, chance)
    players = _some_of(dungeon.starts, chance) if player is None else [player]
    for gaps in ((_OUT_OF_SIGHT, _NOT_TOUCHING), (_NOT_ONE_MOVE_AWAY,)) if with_bot else ():
        for player in players:
            for gap in gaps:
                if bots := _some_of(_clear_of(dungeon, player, gap), chance):
                    return player, bots[0]
    return players[0], None


def _beside_fixed_bot(dungeon: Map, bot: Place, chance: random.Random) -> tuple[Place, Place | None]:
    """The player starts in the bot's region, unless the game cannot be won there."""
    for gap in (_OUT_OF_SIGHT, _NOT_TOUCHING, _NOT_ONE_MOVE_AWAY):
        if players := _some_of(dungeon.starts & _clear_of(dungeon, bot, gap), chance):
            return players[0], bot
    if players := _some_of(dungeon.starts & (dungeon.regions != dungeon.regions[bot]), chance):
        return players[0], bot
    return _some_of(dungeon.starts, chance)[0], None


def _clear_of(dungeon: Map, place: Place, gap: int) -> Bools:
    """The tiles of a place's region that keep that gap from it."""
    clear: Bools = dungeon.regions == dungeon.regions[place]
    if gap == _NOT_ONE_MOVE_AWAY:
        clear[[place, *(place + step for step in dungeon.steps.values())]] = False
    elif gap == _NOT_TOUCHING:
        for middle in (place - dungeon.width, place, place + dungeon.width):
            clear[middle - 1 : middle + 2] = False
    else:
        for row in dungeon.view_from(place):
            clear[row] = False
    return clear


def _some_of(tiles: Bools, chance: random.Random) -> list[Place]:
    places = np.flatnonzero(tiles)
    return [int(places[index]) for index in chance.sample(range(len(places)), min(len(places), _TRIES))]
