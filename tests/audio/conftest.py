import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from tests.audio.listening import RATE
from tests.running import environment


class SoundServer:
    """A PulseAudio server whose one sink has a real clock, and goes nowhere."""

    def __init__(self, settings):
        self.process, self.settings, self._folder = None, settings, Path(settings["PULSE_RUNTIME_PATH"])

    def start(self):
        """In place of the last, if there was one."""
        self.stop()
        folder, socket = self._folder, self._folder / "socket"
        socket.unlink(missing_ok=True)
        command = [
            *("pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1"),
            *("--disable-shm", "--realtime=no", "--high-priority=no"),
            f"--load=module-null-sink sink_name=ears rate={RATE} format=float32le norewinds=1",
            f"--load=module-native-protocol-unix socket={socket} auth-anonymous=1 auth-cookie-enabled=0",
        ]
        private = {"HOME": str(folder), "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus"}
        variables = environment(**self.settings, **private)
        self.process = subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL)
        wait_until(socket.exists)

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @contextmanager
    def recording(self):
        """Gives a function that, after the block, returns all that was played during it."""
        path = self._folder / "recording"
        command = [
            "parec",
            "--device=ears.monitor",
            "--format=float32le",
            f"--rate={RATE}",
            "--latency-msec=50",
        ]
        with (
            path.open("wb") as file,
            subprocess.Popen(command, stdout=file, env=environment(**self.settings)) as parec,
        ):
            try:
                wait_until(lambda: path.stat().st_size > 0)
                yield lambda: np.fromfile(path, np.float32, path.stat().st_size // 8 * 2).reshape(-1, 2)
            finally:
                parec.terminate()


def wait_until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up, "PulseAudio did not answer"
        time.sleep(0.02)


@pytest.fixture
def no_sound_device():
    """Environment variables under which a program looks for sound only on a private socket, where nothing listens."""
    if sys.platform != "linux":
        pytest.skip("sound devices are only stood in for on Linux")
    with tempfile.TemporaryDirectory() as folder:  # not tmp_path, which can be too long for a socket
        Path(folder, "alsa.conf").write_text("pcm.!default { type pulse }\n")
        yield {
            "ALSA_CONFIG_PATH": f"{folder}/alsa.conf",
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_RUNTIME_PATH": folder,
            "PULSE_STATE_PATH": folder,
            "PULSE_COOKIE": f"{folder}/cookie",
        }


@pytest.fixture
def sound_server(no_sound_device):
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        pytest.skip("PulseAudio is not installed")
    server = SoundServer(no_sound_device)
    try:
        server.start()
        yield server
    finally:
        server.stop()
