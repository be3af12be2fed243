import shutil
import subprocess
import sys

from tests.running import ROOT, environment

CALLER = """\
from engine.core.kernels import kernel
from game.callee import scaled

@kernel
def answer():
    return scaled(21)
"""
CALLEE = """\
from engine.core.kernels import kernel
from game.constants import FACTOR

@kernel
def scaled(number):
    return number * FACTOR
"""
REPORT = "from game.caller import answer; print(answer(), sum(answer.stats.cache_hits.values()))"


def test_a_kernel_is_cached_until_anything_that_it_imports_changes(tmp_path):
    shutil.copytree(ROOT / "engine" / "core", tmp_path / "engine" / "core")
    (tmp_path / "game").mkdir()
    files = {
        "caller": CALLER,
        "callee": CALLEE,
        "constants": "FACTOR = 2",
        "__init__": "",
        "../engine/__init__": "",
    }
    for name, text in files.items():
        (tmp_path / "game" / f"{name}.py").write_text(text)

    def answer_and_cache_hits():
        env = environment(XDG_CACHE_HOME=str(tmp_path / "cache"), PYTHONDONTWRITEBYTECODE="1")
        return subprocess.check_output(
            [sys.executable, "-c", REPORT], cwd=tmp_path, env=env, text=True
        ).split()

    assert answer_and_cache_hits() == ["42", "0"]
    (tmp_path / "game" / "unrelated.py").write_text("FACTOR = 5")
    assert answer_and_cache_hits() == ["42", "1"]
    (tmp_path / "game" / "constants.py").write_text("FACTOR = 3")
    assert answer_and_cache_hits() == ["63", "0"]
