"""Recorder, file and playback, on a game that is simple enough to work out by hand."""

import gc
import gzip
import random
import struct
import tracemalloc
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import UserError
from engine.sim import recording as file_format
from engine.sim.events import JUMP, NO_EVENTS
from engine.sim.playback import Playback
from engine.sim.recorder import Recorder
from engine.sim.recording import read_recording, write_recording
from engine.sim.tick import Command

HOUSE = random.Random(0).randbytes(100_000)


class Walker:
    """Walks a line at `pace`, and keeps a diary. Its hash overlooks the diary."""

    def __init__(self, pace=1, ink=b".", scribbles=0):
        self.pace, self.ink, self.scribbles = pace, ink, scribbles
        self.x, self.diary, self.steps = 0.0, b"", 0

    def step(self, command):
        self.x += self.pace * command.forward
        self.diary += self.ink
        self.steps += 1
        return NO_EVENTS

    def state_hash(self):
        return int(self.x) % 2**32

    def snapshot(self):
        noise = random.Random(self.x).randbytes(self.scribbles)
        return {"house": HOUSE, "x": struct.pack("<d", self.x), "diary": self.diary, "noise": noise}

    def restore(self, snapshot):
        if len(snapshot.get("x", b"")) != 8 or "diary" not in snapshot:
            raise ValueError("no walker")
        if not abs(x := struct.unpack("<d", snapshot["x"])[0]) < 1e9:
            raise ValueError("too far")
        self.x, self.diary = x, snapshot["diary"]


def walk(walker, recorder, ticks):
    command = Command(forward=1)
    for _ in range(ticks):
        recorder.before_step(command)
        recorder.after_tick(command, walker.step(command))
    return recorder


def recorded(ticks, walker=None, **limits):
    walker = walker or Walker()
    return walk(walker, Recorder("walk", {}, walker, **limits), ticks).recording()


def playback_of(recording, walker, strict=False):
    playback = Playback(recording, Path("a.rec"), strict)
    return playback.begin(playback.rewound(walker))


def played(recording, walker, strict=False):
    """Where the walker is after each tick, the first that differs, and those that begin with a jump."""
    playback, places, jumps = playback_of(recording, walker, strict), [], []
    playback.on_jump = lambda: jumps.append(playback.tick)
    while playback.tick < playback.length:
        playback.after_tick(command := playback.command(), walker.step(command))
        places.append(walker.x)
    return places, playback.differs_at, jumps


def test_a_run_that_began_part_way_plays_the_same_from_its_file(tmp_path):
    resumed = Walker()
    resumed.x = 50
    write_recording(tmp_path / "a.rec", recorded(300, resumed))
    assert played(read_recording(tmp_path / "a.rec"), Walker(), strict=True) == ([*range(51, 351)], None, [])


def test_other_rules_are_pulled_back_at_each_stored_state_unless_strict():
    places, differs_at, jumps = played(recorded(300), Walker(pace=1.25))
    assert (differs_at, jumps, places[120], places[240]) == (4, [120, 240], 121.25, 241.25)
    places, differs_at, jumps = played(recorded(300), Walker(pace=1.25), strict=True)
    assert (differs_at, jumps, places[-1]) == (4, [], 375)


def test_only_strictness_notices_what_the_hash_overlooks():
    assert played(recorded(300), Walker(ink=b"!"))[1] is None
    assert played(recorded(300), Walker(ink=b"!"), strict=True)[1] == 120


def test_a_state_that_is_replaced_during_a_run_is_a_cut_and_no_difference():
    recorder = walk(walker := Walker(), Recorder("walk", {}, walker), 120)
    for walker.x in (-7, 1000):
        recorder.after_tick(Command(), JUMP)
    places, differs_at, jumps = played(walk(walker, recorder, 2).recording(), Walker(), strict=True)
    assert (places[-3:], differs_at, jumps) == ([120, 1001, 1002], None, [120])


def test_a_tick_that_never_finished_is_kept_only_for_a_crash():
    recorder = walk(walker := Walker(), Recorder("walk", {}, walker), 3)
    assert len(recorder.recording(crashed=True).rows) == 3
    recorder.before_step(Command(forward=-1))
    assert played(recorder.recording(), Walker())[:2] == ([1, 2, 3], None)
    assert played(recorder.recording(crashed=True), Walker())[:2] == ([1, 2, 3, 2], None)


@given(st.lists(st.integers(-50, 1100), max_size=8))
def test_a_seek_lands_exactly_and_costs_less_than_one_stretch(destinations):
    playback = playback_of(recorded(1000), walker := Walker())
    for tick in destinations:
        walker.steps = 0
        playback.seek(tick)
        assert walker.x == len(walker.diary) == playback.tick == min(max(tick, 0), 1000)
        assert walker.steps < 120
    assert playback.differs_at is None


def test_what_does_not_change_or_only_grows_is_stored_once():
    recording = recorded(12_000, Walker(ink=b"0123456789"))
    assert len(recording.states) == 101
    assert sum(map(len, recording.pieces)) < len(HOUSE) + 120_000 + 101 * 4096  # whole, they would be 16 MB


def test_memory_stays_flat_for_an_hour_and_the_last_minutes_play():
    walker = Walker(ink=b"", scribbles=10_000)
    recorder = Recorder("walk", {}, walker, ticks=18_000)
    tracemalloc.start()
    held = []
    for ticks in (36_000, 180_000):
        walk(walker, recorder, ticks)
        gc.collect()  # which empties Python's own stock of spare tuples
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] < 1.02 * held[0]
    assert played(recorder.recording(), Walker())[:2] == ([*range(198_001, 216_001)], None)


def test_states_that_outgrow_their_room_are_thinned_and_no_tick_is_lost():
    recording = recorded(12_000, Walker(scribbles=50_000), room=10**6)
    assert len(recording.states) > 5
    assert sum(map(len, recording.pieces)) < 10**6
    assert played(recording, Walker(scribbles=50_000), strict=True) == ([*range(1, 12_001)], None, [])


def packed(tmp_path, contents):
    (path := tmp_path / "a.rec").write_bytes(gzip.compress(contents, 1))
    return path


def state(tick, **parts):
    return {"tick": tick, "hash": 0, "parts": parts}


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"version": 99, "ticks": "anything"}, "version 99"),
        ({"format": "zip"}, "not a recording"),
        ({"ticks": bytes(41)}, "damaged"),
        ({"ticks": b"\xff" * 40}, "other than a player's commands"),
        ({"ticks": struct.pack("<4d2I", 0, 0, 1e308, 0, 0, 0)}, "other than a player's commands"),
        ({"states": []}, "missing"),
        ({"states": [state(1)]}, "missing"),
        ({"states": [state(0), state(4)]}, "out of order"),
        ({"states": [state(0), state(2), state(1)]}, "out of order"),
        ({"states": [state(0, x=[999])]}, "damaged"),
        ({"states": [state(0, x=[-1])]}, "damaged"),
        ({"states": [state(0, x=[0] * 20_000)]}, "a state of more than the limit"),
        ({"setup": {"seed": "x" * 5 * 2**20}}, "a set-up of more than the limit"),
        ({"states": [state(0)]}, "tick 0 that cannot be used"),
    ],
)
def test_a_faulty_recording_is_refused_with_the_cause(tmp_path, changes, said):
    path = packed(tmp_path, msgspec.msgpack.encode(msgspec.structs.asdict(recorded(3)) | changes))
    with pytest.raises(UserError, match=said):
        played(read_recording(path), Walker())


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(file_format, "LARGEST_RECORDING", 10**6)
    with pytest.raises(UserError, match="unpacks to more than the limit of 1,000,000"):
        read_recording(packed(tmp_path, bytes(10**7)))


def test_a_file_cut_short_or_with_a_changed_byte_is_refused(tmp_path):
    write_recording(path := tmp_path / "a.rec", recorded(130))
    whole = path.read_bytes()
    for at in (*range(10, len(whole), 997), len(whole) - 1):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(UserError, match="damaged or cut short"):
                read_recording(path)


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, 10**6), st.binary(max_size=3), st.integers(0, 3)), max_size=3))
def test_whatever_is_inside_it_is_refused_or_plays_to_its_end(tmp_path_factory, edits):
    recording = recorded(2)
    recording.pieces[:25] = [b"h"] * 25
    contents = bytearray(msgspec.msgpack.encode(recording))
    for at, inserted, removed in edits:
        contents[at % len(contents) : at % len(contents) + removed] = inserted
    try:
        recording = read_recording(packed(tmp_path_factory.getbasetemp(), contents))
        assert len(played(recording, Walker())[0]) == len(recording.ticks) / 40
    except UserError as refusal:
        assert edits and "a.rec" in str(refusal)


def test_a_set_up_keeps_a_files_name_that_is_not_utf_8(tmp_path):
    setup = {"model": "caf\udce9/a.dae", "title": "café"}
    write_recording(path := tmp_path / "run.rec", file_format.Recording(file_format.FORMAT, 1, "view", setup))
    assert read_recording(path).setup == setup
