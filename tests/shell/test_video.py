"""Films, decoded again to see what is in them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

from engine.app.video import KINDS, Film, open_film

av = pytest.importorskip("av")
SMALL = "--size 160x90 --quality low"


def decoded(path):
    """Its frames with their times, and its sound from time 0."""
    with av.open(str(path)) as film:
        frames = [(frame.time, frame.to_ndarray(format="rgb24")) for frame in film.decode(video=0)]
    with av.open(str(path)) as film:
        blocks = list(film.decode(audio=0))
    assert blocks[0].time == pytest.approx(0, abs=0.001)
    return frames, np.concatenate([block.to_ndarray() for block in blocks], axis=1).T


@pytest.fixture
def recorded(game):
    Path("in.txt").write_text("20 down w\n20 down left_shift\n30 down mouse_left\n")
    game("house --headless --seed 1 --map corridor.txt --input in.txt --ticks 100 --record a.rec")


@pytest.mark.parametrize("suffix", KINDS)
def test_a_flash_and_a_beep_come_together_in_their_colour_corner_and_ear(tmp_path, suffix):
    with open_film(path := tmp_path / f"a: film{suffix.upper()}", (64, 48)) as film:
        for tick in range(60):
            pixels, samples = np.zeros((48, 64, 3), np.uint8), np.zeros((800, 2), np.float32)
            if tick == 30:
                pixels[:24, :32], samples[:, 0] = (200, 40, 90), 0.5 * np.sin(0.3 * np.arange(800))
            film.add(pixels, samples)
    frames, sound = decoded(path)
    assert [time for time, _ in frames] == pytest.approx(np.arange(60) / 60, abs=0.001)
    assert [pixels.max() > 50 for _, pixels in frames] == [tick == 30 for tick in range(60)]
    assert frames[30][1][10, 10].tolist() == pytest.approx((200, 40, 90), abs=5)
    assert np.argmax(sound[:, 0] > 0.2) == pytest.approx(24_000, abs=48)
    assert np.abs(sound[:, 1]).max() < 0.05


def test_a_film_shows_what_a_screenshot_does_and_sounds_as_a_wav_does_with_music(game, recorded):
    status, output, progress = game(f"replay a.rec --video a.mp4 --ticks 90 --wav a.wav {SMALL}")
    assert (status, output, "100%" in progress) == (0, "", True)
    game(f"replay a.rec --headless --ticks 60 --screenshot a.png {SMALL}")
    frames, sound = decoded("a.mp4")
    still = np.asarray(Image.open("a.png"), float)
    errors = [np.abs(pixels - still).mean() for _, pixels in frames]
    assert (len(frames), np.argmin(errors)) == (90, 59)
    assert errors[59] < 8

    effects, sound = soundfile.read("a.wav")[0][:, 0], sound[:72_000, 0]
    likeness = np.fft.irfft(np.fft.rfft(np.diff(sound)) * np.fft.rfft(np.diff(effects)).conj(), 71_999)
    assert np.argmax(likeness) == 0
    assert np.abs(effects[:15_000]).max() < 0.001 < sound[:15_000].std()

    if shutil.which("ffprobe"):
        probe = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", "a.mp4"])
        picture, sound = json.loads(probe)["streams"]
        assert (picture["codec_name"], picture["pix_fmt"], sound["codec_name"]) == ("h264", "yuv420p", "aac")
        assert float(picture["duration"]) == float(sound["duration"]) == 1.5


def test_an_interrupted_film_leaves_the_older_one_and_nothing_else(game, recorded, monkeypatch):
    def add(film, pixels, samples, real=Film.add, frames=iter(range(70))):  # noqa: B008
        if next(frames, None) is None:
            raise KeyboardInterrupt
        real(film, pixels, samples)

    monkeypatch.setattr(Film, "add", add)
    Path("a.mp4").write_text("older")
    before = set(Path().iterdir())
    assert game(f"replay a.rec --video a.mp4 {SMALL}")[0] == 130
    assert (Path("a.mp4").read_text(), set(Path().iterdir())) == ("older", before)


@pytest.mark.skipif(sys.platform != "linux", reason="others have no device that is always full")
@pytest.mark.parametrize("option", ["--video", "--record"])
def test_a_full_disk_is_one_message_that_names_the_file(game, recorded, option):
    Path("full.mkv").symlink_to("/dev/full")
    status, _, message = game(f"replay a.rec --headless --ticks 2 {option} full.mkv {SMALL}")
    assert (status, message.splitlines()[-1][:18]) == (2, "full.mkv: No space")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--video a.gif", ".mp4, .mov"),
        ("--video a.mp4 --size 853x480", "--size 854x480"),
        ("--video a.mp4 --ticks 0", "no frames"),
        ("--video nowhere/a.mp4", "folder that does not exist"),
        ("--video a.mp4", "PyAV"),
    ],
)
def test_a_film_that_cannot_be_made_is_refused_at_once(game, recorded, monkeypatch, options, said):
    if said == "PyAV":
        monkeypatch.setitem(sys.modules, "av", None)
    status, _, message = game(f"replay a.rec {options}")
    assert (status, said in message, message.count("\n")) == (2, True, 1)
