"""What any definition sounds like: its cues, panned across the board, over its music."""

from pathlib import Path

import numpy as np

from engine.rules.news import CUED, LOST, WON
from engine.rules.play import Play
from engine.rules.vocabulary import cues
from engine.scene.sound import ANY_CHANNEL, CUE, UNPLACED, Group, Sound, Soundscape
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.captions import Caption, Captions
from game.arcade.assets import found, stage_of
from game.arcade.wording import Translations, say

EFFECT_GAIN, JINGLE_GAIN, MUSIC_GAIN = 2.0, 0.8, 0.45  # effects make up for their distance
PITCHES = (0.125, 8.0)
PANS = 9  # places across the board that a sound can come from
MOST_A_TICK = 8
_MUSIC_CHANNEL, _MUSIC_EASING = 1, 0.35  # seconds
_PLACES = np.array([(across, 0, -1.5) for across in np.linspace(-1.2, 1.2, PANS)], np.float32)


class WellSounds:
    """An `engine.app.game.Sounds`. Without `effects`, as behind the launcher, it is only the music."""

    def __init__(self, play: Play, effects: bool = True) -> None:
        self._play, self._effects, self._loudness = play, effects, 0.0
        stage, self._bank = stage_of(play.definition), list[Sound]()
        self._music = self._add(found(stage.music), Group.MUSIC)
        self._jingles = {WON: self._add(found(stage.won)), LOST: self._add(found(stage.lost))}
        sounds = (cue for cue in play.definition.cues if isinstance(cue, cues.Sound) and found(cue.file))
        self._cues = {cue.index: (self._add(cue.file.path), cue) for cue in sounds}
        self.bank = tuple(self._bank)

    def captions(self, translate: Translations) -> Captions:
        """For these soundscapes: whatever the definition gives a caption, and the jingles."""
        texts: dict[str, list[int | None]] = {}
        for number, cue in self._cues.values():
            texts.setdefault(cue.caption or "", []).append(number)
        texts |= {"\0won": [self._jingles[WON]], "\0lost": [self._jingles[LOST]]}
        captions = [
            Caption(text, [n for n in numbers if n is not None]) for text, numbers in texts.items() if text
        ]
        return Captions(
            captions,
            len(self.bank),
            lambda text: say(f"sound.{text[1:]}") if text[0] == "\0" else translate(text),
        )

    def hear(self, events: Events) -> Soundscape:
        """The sound of the tick that has just run. A cue that comes many times in it is heard once."""
        world, rows = self._play.world, list[tuple[object, ...]]()
        wanted = 1.0 if self._play.status == "playing" else 0.15
        self._loudness += (wanted - self._loudness) * TICK / _MUSIC_EASING
        if self._music is not None:
            rows.append((self._music, UNPLACED, _MUSIC_CHANNEL, MUSIC_GAIN * self._loudness, 1.0))
        if self._effects and len(events):
            kinds = events["kind"]
            for kind, jingle in self._jingles.items():
                if jingle is not None and kind in kinds:
                    rows.append((jingle, UNPLACED, ANY_CHANNEL, JINGLE_GAIN, 1.0))
            cued = np.flatnonzero(kinds == CUED)
            for row in cued[np.unique(events["other"][cued], return_index=True)[1]].tolist():
                if (index := int(events["other"][row])) in self._cues and len(rows) < MOST_A_TICK:
                    number, cue = self._cues[index]
                    across = world.places[row][0] / max(world.extent[0], 1) if events["subject"][row] else 0.5
                    pitch = np.clip(np.nan_to_num(events["amount"][row]), *PITCHES)
                    pan = int(np.clip(across * PANS, 0, PANS - 1))
                    rows.append((number, pan, ANY_CHANNEL, EFFECT_GAIN * cue.volume, pitch))
        return Soundscape(self.bank, np.array(rows, CUE), _PLACES, reverberation=0.25)

    def _add(self, path: Path | None, group: Group = Group.EFFECTS) -> int | None:
        if path is None:
            return None
        self._bank.append(Sound(path, group, loop=group == Group.MUSIC))
        return len(self._bank) - 1
