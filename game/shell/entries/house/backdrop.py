"""What plays behind the launcher: the endless playback of a level that was won, with only its music and ambience."""

import gzip
from dataclasses import replace

import msgspec
import numpy as np

from engine.app.game import Game, Sounds
from engine.core.files import asset_path
from engine.scene.sound import Group, Soundscape
from engine.sim.events import Events
from game.house.launch import HouseSetup, house_game, house_sounds


def backdrop() -> Game:
    """It needs no commands."""
    snapshot = msgspec.msgpack.decode(gzip.decompress(asset_path("models", "backdrop.gz").read_bytes()))
    game = house_game(HouseSetup(0)).starting_from(snapshot)
    return replace(game, make_sounds=lambda simulation: _WithoutEffects(house_sounds(simulation)))


class _WithoutEffects:
    def __init__(self, sounds: Sounds) -> None:
        self._sounds, self._is_kept = sounds, np.zeros(0, np.bool_)

    def hear(self, events: Events) -> Soundscape:
        soundscape = self._sounds.hear(events)
        if len(self._is_kept) != len(soundscape.bank):
            self._is_kept = np.array([sound.group != Group.EFFECTS for sound in soundscape.bank])
        return soundscape._replace(cues=soundscape.cues[self._is_kept[soundscape.cues["sound"]]])
