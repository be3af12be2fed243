"""Work that is done elsewhere enters on a tick that the recording keeps."""

import os
import threading
import time
import zlib

import pytest

from engine.sim.events import NO_EVENTS
from engine.sim.inbox import Inbox
from engine.sim.playback import Playback
from engine.sim.recorder import Recorder
from engine.sim.recording import read_recording, write_recording
from engine.sim.tick import Command


class Oracle:
    """Asks a question on each press, and its state is a sum of the answers and of when they came."""

    def __init__(self, work, patient):
        self.inbox, self._work, self.total, self.asking = Inbox(patient), work, 0, False

    def step(self, command):
        self.inbox.begin_tick()
        self.asking |= bool(command.buttons)
        answer = self.inbox.take("answer", self._work) if self.asking else None
        self.asking &= answer is None
        self.total = zlib.crc32(answer or b".", self.total)
        return NO_EVENTS

    def state_hash(self):
        return self.total

    def snapshot(self):
        return {
            "total": b"%d" % self.total,
            "asking": b"y" * self.asking,
            "ballast": b"%09d" % self.total * 400,
        }

    def restore(self, snapshot):
        self.total, self.asking = int(snapshot["total"]), bool(snapshot["asking"])


def test_a_patient_inbox_gives_the_result_on_the_tick_that_asks_and_another_never_waits():
    assert Inbox().take("slow", lambda: time.sleep(0.02) or b"done") == b"done"
    released = threading.Event()
    assert Inbox(patient=False).take("slow", lambda: released.wait(60) and b"done") is None
    released.set()


@pytest.mark.parametrize("limits", [{}, {"ticks": 700}, {"room": 30_000}], ids=["whole", "recent", "thinned"])
def test_a_replay_does_no_work_and_has_each_result_on_its_tick(tmp_path, limits):
    oracle = Oracle(lambda: os.urandom(8), patient=False)
    recorder = Recorder("oracle", {}, oracle, **limits)
    for tick in range(2000):
        command = Command(buttons=tick % 100 == 0)
        recorder.after_tick(command, oracle.step(command))
        if oracle.asking and tick % 100 >= tick // 100:
            oracle.inbox._errands["answer"].is_done(60)
    write_recording(path := tmp_path / "run.rec", recorder.recording())
    recording = read_recording(path)
    assert len(recording.arrivals) >= len(recording.rows) // 100 >= 7

    playback = Playback(recording, path, strict=True)
    playback.begin(again := playback.rewound(Oracle(pytest.fail, patient=True)))
    while playback.tick < playback.length:
        playback.step_unseen()
    assert playback.differs_at is None and again.total == oracle.total
    playback.seek(playback.length // 2 + 30)
    assert again.total == recording.rows["hash"][playback.tick - 1]
