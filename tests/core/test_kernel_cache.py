import os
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
    (tmp_path / "game" / "constants.py").write_text("FACTOR = 2")
    assert answer_and_cache_hits() == ["42", "1"]


SORTER = """\
import sys
import numpy as np
from engine.core.kernels import kernel

@kernel
def middle(numbers):
    return np.sort(numbers)[len(numbers) // 2] + np.argmax(numbers)

print(middle(np.array([5, 1, 9])), sum(middle.stats.cache_hits.values()), "numba.np.arraymath" in sys.modules)
"""


def test_a_cached_kernel_runs_without_the_compiler_and_a_damaged_or_unwritable_cache_only_slows_it(tmp_path):
    (script := tmp_path / "sorter.py").write_text(SORTER)

    def report(cache):
        env = environment(XDG_CACHE_HOME=str(cache), PYTHONPATH=str(ROOT))
        return subprocess.check_output([sys.executable, script], env=env, text=True).split()

    (of_the_release := tmp_path / "cache/afterimage/kernels" / f"nav_{'5e' * 20}").mkdir(parents=True)
    os.utime(of_the_release, (1e9, 1e9))
    assert report(tmp_path / "cache") == ["7", "0", "True"]
    assert not of_the_release.exists()
    assert report(tmp_path / "cache") == ["7", "1", "False"]
    [kept] = (tmp_path / "cache").rglob("*.nbc")
    code = kept.read_bytes()
    kept.write_bytes(code[:4000] + bytes(4000) + code[8000:])
    assert report(tmp_path / "cache") == ["7", "0", "True"]
    assert report(script) == ["7", "0", "True"]  # a file, where a folder is needed
