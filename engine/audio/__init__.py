"""Directional sound: a game's `Soundscape` goes to a `Speaker`, which drives a `Mixer`.

The mixer has two halves, which share one block of memory (`state`). The game's thread puts `orders` in a
ring buffer. The other half (`mixing`) obeys them and makes samples, either on demand or on the sound card's
own thread (`portaudio`, looked after by `device`), where it never takes the GIL.
"""

from engine.audio.mixer import Mixer
from engine.audio.speaker import Speaker

__all__ = ["Mixer", "Speaker"]
