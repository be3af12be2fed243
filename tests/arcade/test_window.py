"""The real window, under Xvfb, with real key events."""

import json
import queue
import subprocess
import threading

from tests.running import ROOT, command, environment

PATIENCE = 400  # seconds, for a first start that compiles every kernel


def test_a_window_that_opens_under_the_pointer_plays_at_once_and_takes_keys(display, tiny):
    env, lines = environment(DISPLAY=display, PYTHONUNBUFFERED="1"), queue.Queue()

    def wait_until(holds):
        assert any(holds(json.loads(lines.get(timeout=PATIENCE))) for _ in range(20_000))

    words = command("play", tiny, "--trace", "-", "--size", "320x180", "--quality", "low")
    subprocess.run(["xdotool", "mousemove", "100", "100"], env=env, check=True, timeout=60)
    with subprocess.Popen(words, cwd=ROOT, env=env, stdout=subprocess.PIPE) as process:
        try:
            threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()
            wait_until(lambda line: line.get("tick", 0) > 5)
            subprocess.run(["xdotool", "key", "space", "Up"], env=env, check=True, timeout=60)
            wait_until(lambda line: line.get("level") == 2 and line["entities"][0]["score"] == 7)
        finally:
            process.kill()
