"""`CitySounds`: the listener, the music, and all the sources in one table."""

import itertools

import numpy as np

from engine.core.arrays import Array, Bools
from engine.core.kernels import kernel
from engine.scene.sound import UNPLACED, Soundscape
from engine.sectors.graph import Key, distances
from engine.sim.events import JUMPED, Events
from game.city.body.roster import roster
from game.city.client import CityClient
from game.city.plan.sector import SIDE
from game.city.rules.events import EVENT
from game.city.rules.land import NO_SLOT, Land, slot_at, tile_at
from game.city.rules.tables import PEOPLE
from game.city.rules.terrain import key_at
from game.city.sounds.bank import BANK
from game.city.sounds.happenings import FUSES, SOURCES, Happenings
from game.city.sounds.passers_by import CELL, CELLS_ACROSS, WALKER, hear_crowds, hear_people
from game.city.sounds.stage import MOST_PORTALS, Stage, play
from game.city.sounds.surroundings import (
    HAUNT,
    HAUNTS_A_SECTOR,
    WALL_SOURCES,
    haunts_of,
    hear_haunts,
    hear_wall,
    open_roads,
    wakefulness,
)

EAR_HEIGHT, OVER_THE_ROOFS = 1.6, 14.0  # metres
DAWN, DUSK = (5.4, 6.9), (17.4, 18.9)  # the hours of the music
OPEN_ECHO, LANE_ECHO = 0.06, 0.4
WALLS_WITHIN = 3  # tiles, that make a lane of a place

_DAWN, _DUSK = BANK.number_of["dawn"], BANK.number_of["dusk"]
_NO_EVENTS = np.zeros(0, EVENT)


class CitySounds:
    """An `engine.app.game.Sounds`. Two that follow one client give the same cues."""

    def __init__(self, client: CityClient, from_the_air: bool = False) -> None:
        """`from_the_air` is for the launcher: the streets are far below, and the music never stops."""
        self._client, self._from_the_air = client, from_the_air
        slots, people = len(client.land.keys), PEOPLE.seats  # the table grows, up to that
        self._walkers, self._cells = np.zeros(people, WALKER), np.zeros(CELLS_ACROSS**2, CELL)
        self._haunts = np.zeros(slots * HAUNTS_A_SECTOR, HAUNT)
        *firsts, first_happening, sources = itertools.accumulate(
            (people, len(self._cells), len(self._haunts), WALL_SOURCES, SOURCES + FUSES)
        )
        self._firsts, self._stage = tuple(firsts), Stage.with_room_for(sources, slots)
        self._happenings = Happenings(client, self._stage, first_happening)
        self._haunted: dict[int, Key] = {}  # whose haunts each slot has
        self._surveyed: tuple[int, Key] | None = None
        self._echo, self._wall = OPEN_ECHO, (float(client.plan.size * SIDE), open_roads(client.plan))

    def hear(self, events: Events) -> Soundscape:
        """The sound of the tick that has just run. A jump is silent, and stops all that was sounding."""
        client, stage, tick = self._client, self._stage, round(self._client.tick)
        x, y, z, heading = client.people[["x", "y", "z", "heading"]][0].tolist()
        stage.ears[:] = ears = x, y + (OVER_THE_ROOFS if self._from_the_air else EAR_HEIGHT), z
        if (situation := (client.sectors_changed, key_at(x, z))) != self._surveyed:
            self._surveyed = situation
            self._survey(situation[1])
        has_jumped = len(events) > 0 and bool(events["kind"][0] == JUMPED)
        self._happenings.hear(_NO_EVENTS if has_jumped else events, tick)
        tables = client.people, roster().bodies, self._walkers, self._cells, self._haunts
        (side, roads), when = self._wall, (client.hour, tick, self._from_the_air)
        walled = _hear_city(stage, client.land, *tables, self._firsts, side, roads, *when)
        self._echo += 0.03 * (OPEN_ECHO + (LANE_ECHO - OPEN_ECHO) * walled - self._echo)
        cues = stage.sheet.drain()
        return Soundscape(
            BANK.sounds,
            cues[:0] if has_jumped else cues,
            stage.places,
            ears,
            heading,
            reverberation=self._echo,
            renumbered=has_jumped,
            muffling=stage.muffling,
        )

    def _survey(self, here: Key) -> None:
        """Count the portals to each sector, and find the haunts of those that are new."""
        sectors, haunts = self._client.sectors, self._haunts.reshape(-1, HAUNTS_A_SECTOR)
        portals = {key: [portal.to for portal in sector.portals] for key, sector in sectors.items()}
        hops = distances(portals, [here], MOST_PORTALS)
        for key, sector in sectors.items():
            slot = slot_at(self._client.land, *map(float, sector.origin))
            self._stage.hops[slot] = hops.get(key, MOST_PORTALS)
            if self._haunted.get(slot) != key:
                self._haunted[slot], found = key, haunts_of(sector)
                haunts[slot]["carries"] = 0
                haunts[slot, : len(found)] = found


@kernel(_nrt=False)
def _hear_city(
    stage: Stage,
    land: Land,
    people: Array,
    bodies: Array,
    walkers: Array,
    cells: Array,
    haunts: Array,
    firsts: tuple[int, ...],
    side: float,
    roads: Bools,
    hour: float,
    tick: int,
    from_the_air: bool,
) -> float:
    """Cue all that follows from the tables and the hour. Returns how walled in the listener is, from 0 to 1."""
    dawn, dusk = wakefulness(hour, *DAWN), wakefulness(hour, *DUSK)
    if from_the_air or dusk > 0:
        play(stage, _DUSK, 0.0, UNPLACED, 1.5 if from_the_air else dusk, 1.0)
    elif dawn > 0:
        play(stage, _DAWN, 0.0, UNPLACED, dawn, 1.0)
    hear_wall(stage, side, roads, firsts[2], hour, tick)
    hear_people(stage, land, people, bodies, walkers, cells, tick)
    hear_crowds(stage, land, cells, firsts[0])
    hear_haunts(stage, land, haunts, firsts[1], hour, tick)
    walls = 0
    for east in range(-WALLS_WITHIN, WALLS_WITHIN + 1):
        for south in range(-WALLS_WITHIN, WALLS_WITHIN + 1):
            tile = tile_at(land, stage.ears[0] + east, stage.ears[2] + south)
            walls += tile[0] != NO_SLOT and land.tops[tile] > stage.ears[1] + 1
    return min(2 * walls / (2 * WALLS_WITHIN + 1) ** 2, 1.0)
