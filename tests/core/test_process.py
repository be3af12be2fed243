"""How a process ends, tried on small ones that import nothing slow."""

import os
import signal
import subprocess
import sys

import pytest

from engine.core import signals
from tests.running import ROOT

PROGRAM = """
import ctypes, signal, sys, threading, time
from contextlib import suppress
from engine.core.process import run_as_process

def stop():
    signal.raise_signal(signal.SIGTERM)

def save():
    time.sleep(0.05)
    stop()
    print("saved")

def main():
    try:
        exec(sys.argv[1])
        (lambda: print("went on"))()
    finally:
        threading.Thread(target=save).start()
    return 0

run_as_process(main)
"""


def outcome(statement, stderr=subprocess.PIPE):
    words = [sys.executable, "-c", PROGRAM, statement]
    result = subprocess.run(words, cwd=ROOT, stdout=subprocess.PIPE, stderr=stderr, text=True, timeout=60)
    return result.returncode, result.stdout, result.stderr


@pytest.mark.parametrize(
    "statement",
    [
        "stop()",
        "with suppress(BaseException): stop()",
        "ctypes.CFUNCTYPE(None)(stop)()",
        "try: stop()\nfinally: raise ImportError",
    ],
)
def test_a_signal_ends_it_quietly_whoever_meets_it_and_another_does_not_cut_the_save_short(statement):
    assert outcome(statement) == (128 + signal.SIGTERM, "saved\n", "")


def test_a_notice_that_nobody_reads_stops_nothing():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as nobody:
        assert outcome("print('a notice', file=sys.stderr)", nobody)[:2] == (0, "went on\nsaved\n")


def test_only_a_signal_after_the_grace_goes_to_the_handler_before(monkeypatch):
    told = []
    with signals.StopSignals(lambda: told.append("outer")), signals.StopSignals(lambda: told.append("inner")):
        for grace in (1e9, 1e9, -1):
            monkeypatch.setattr(signals, "GRACE_SECONDS", grace)
            signal.raise_signal(signal.SIGINT)
            told.append("on")
    assert told == ["inner", "on", "on", "outer", "on"]
