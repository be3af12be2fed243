"""`check`: say what kind of file this is and that it is sound, or what is wrong with it."""

import re
from argparse import Namespace
from pathlib import Path

from engine.assets import load_model
from engine.core.files import read_bytes, read_lines
from engine.input.script import LARGEST_SCRIPT, read_script
from engine.sim.recording import LARGEST_RECORDING
from game.house.plan import read_map
from game.shell.replaying.session import Replay

_MODEL_SUFFIXES = (".dae", ".zae", ".kmz")
_GZIP_MAGIC = b"\x1f\x8b"
_SCRIPT_LINE = re.compile(r"\s*\d+\s+[a-z]", re.IGNORECASE)


def run(arguments: Namespace) -> int:
    """A fault exits 2, with the message that using the file would give."""
    print(f"{arguments.file}: {_describe(arguments.file)}")
    return 0


def _describe(path: Path) -> str:
    if path.suffix.lower() in _MODEL_SUFFIXES:
        model = load_model(path)
        triangles = sum(len(part.mesh.triangles) for part in model.parts)
        return "\n  ".join((f"a model of {triangles:,} triangles", *model.warnings))
    if read_bytes(path, LARGEST_RECORDING).startswith(_GZIP_MAGIC):
        (replay := Replay(path)).check()
        return f"a recording of {replay.game.title}, {replay.playback.length:,} ticks long"
    if any(map(_SCRIPT_LINE.match, read_lines(path, LARGEST_SCRIPT))):
        return f"an input script of {sum(map(len, read_script(path).values())):,} events"
    plan = read_map(path)
    return (
        f"a house of {plan.tiles.shape[1]} by {plan.tiles.shape[0]} tiles, with {len(plan.zombies):,} zombies"
    )
