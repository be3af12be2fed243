"""The whole path from orders to stereo frames, for `Mixer.render` and the sound card alike."""

from engine.audio.ears import aim_voice, cast_head_shadow
from engine.audio.limiter import limit
from engine.audio.orders import receive
from engine.audio.room import reverberate
from engine.audio.state import BLOCK
from engine.audio.voices import mix_voice
from engine.core.arrays import Array, Floats
from engine.core.kernels import kernel


@kernel(_nrt=False)
def mix(states: Array, out: Floats) -> None:
    """Fill `out` `[frames, 2]` from the mixer `states[0]`. It allocates nothing and needs no GIL.

    Sound is always made a block at a time, so it does not depend on how many frames are asked for at once.
    """
    state = states[0]
    for frame in range(len(out)):
        if state.frames_left == 0:
            receive(state)
            voices = state.voices[: 2 * state.voice_count]
            for voice in voices:  # a loop of its own, in which the voices' square roots overlap
                if voice.active:
                    aim_voice(state, voice)
            for voice in voices:
                if voice.active:
                    mix_voice(state, voice)
            cast_head_shadow(state)
            reverberate(state.room, state.direct, state.rate)
            limit(state.limiter, state.direct, state.block, state.rate)
            state.frames_left = BLOCK
        for ear in range(2):
            out[frame, ear] = state.block[BLOCK - state.frames_left, ear]
        state.frames_left -= 1
