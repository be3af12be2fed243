"""Uses of the sound device, each run in a process of its own: PortAudio finds its devices once, on import."""

import ctypes.util
import os
import sys
import time

from engine.audio import Mixer, device
from engine.audio.device import SoundDevice
from engine.audio.portaudio import probe
from engine.audio.state import RING_SIZE
from engine.core.errors import UserError
from tests.audio.listening import RATE, tone

PATIENCE = 60  # seconds


def humming():
    mixer = Mixer()
    return mixer, mixer.play(mixer.add_clip(tone(440), RATE), (2, 0, 0), loop=True)


def hold_the_gil():
    """Play for a second, during which no other thread can run any Python."""
    mixer, _ = humming()
    with SoundDevice(mixer) as output:
        sys.setswitchinterval(10 * PATIENCE)
        goal, give_up = output.frames_played + RATE, time.monotonic() + PATIENCE
        while output.frames_played < goal and time.monotonic() < give_up:
            pass
        print("played" if output.frames_played >= goal else "starved")
        sys.setswitchinterval(0.005)
    print("mixer is free" if mixer.render(2000).any() else "mixer is mute")
    print(probe())


def play_until_silenced():
    """Go on giving orders, far more than the ring holds, after the device has gone or if there never was one."""
    device.STALL_TIME = device.CLOSE_TIME = 0.3
    mixer, voice = humming()
    with SoundDevice(mixer) as output:
        print("playing" if output.playing else "silent", flush=True)
        while output.playing:
            output.check()
            time.sleep(0.01)
        for _ in range(2 * RING_SIZE):
            mixer.move([voice], [[1, 0, 0]])
            output.check()
        mixer.stop(mixer.play(0))
    print("finished")


def play_until_heard_again():
    device.STALL_TIME, device.SEARCH_TIME = 0.5, 0.1
    give_up = time.monotonic() + PATIENCE
    with SoundDevice(humming()[0]) as output:

        def play_until(condition):
            while not condition() and time.monotonic() < give_up:
                output.check()
                time.sleep(0.01)
            print("playing" if output.playing else "silent", flush=True)

        play_until(lambda: output.frames_played)
        play_until(lambda: not output.playing)
        goal = output.frames_played + RATE
        play_until(lambda: output.playing and output.frames_played > goal)


def without_a_device():
    play_until_silenced()
    try:
        probe()
    except UserError as error:
        print(error.cure)


def without_alsa_configuration():
    os.environ["ALSA_CONFIG_PATH"] = os.devnull
    without_a_device()


def without_portaudio():
    ctypes.util.find_library = lambda name: None
    without_a_device()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
