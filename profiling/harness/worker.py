"""`python -m harness.worker FOLDER MODULE SCENE WORDS...`: one repeat of a scene of the command line WORDS.

It leaves its findings, and any frames, in FOLDER. A user's mistake is left there too, for the session to tell.
"""

import json
import sys
from pathlib import Path

import msgspec

from engine.core.errors import UserError
from harness.arguments import parse_arguments
from harness.catalogue import offered_scenes
from harness.compiling import time_compiling
from harness.results import COMPILING, Findings
from harness.scene import Bench, NotMeasurableError

FINDINGS_FILE, MISTAKE_FILE = "findings.json", "mistake.json"


def measure(folder: Path, module: str, name: str, words: list[str]) -> Findings:
    """Run the scene."""
    arguments = parse_arguments(words)
    scene = next(scene for scene in offered_scenes(arguments, module) if scene.name == name)
    bench = Bench(arguments.seed, arguments.quick, folder)
    compile_seconds = time_compiling()
    try:
        scene.measure(bench)
    except NotMeasurableError as error:
        return Findings(skipped=str(error))
    if seconds := compile_seconds():
        bench.record(COMPILING, seconds, "s")
    return bench.findings


if __name__ == "__main__":
    results = Path(sys.argv[1])
    try:
        (results / FINDINGS_FILE).write_bytes(
            msgspec.json.encode(measure(results, sys.argv[2], sys.argv[3], sys.argv[4:]))
        )
    except UserError as mistake:
        placed_cause = str(mistake).removesuffix(f". {mistake.cure}.")
        (results / MISTAKE_FILE).write_text(json.dumps((placed_cause, mistake.cure)))
