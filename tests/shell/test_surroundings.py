"""The game on machines that lack something, and installed away from its checkout."""

import subprocess
import sys
import zipfile

from tests.running import ROOT, environment, run_game

TINY = ("--size", "160x90", "--quality", "low")
NO_GL_3_3 = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}


def test_with_no_display_the_cure_is_headless():
    result = run_game()
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no display" in result.stderr
    assert "--headless" in result.stderr


def test_with_no_opengl_3_3_the_cure_is_a_driver(display, tmp_path):
    windowed = run_game("--ticks", 1, DISPLAY=display, **NO_GL_3_3)
    headless = run_game("--headless", "--ticks", 0, "--screenshot", tmp_path / "a.png", **NO_GL_3_3)
    for result in (windowed, headless):
        assert (result.returncode, result.stderr.count("\n")) == (2, 1)
        assert "OpenGL 3.3" in result.stderr
        assert "driver" in result.stderr


def test_doctor_reports_each_part_with_its_cure(display):
    def verdicts(result):
        return {line[:13].strip(): line[13:].split()[0] for line in result.stdout.splitlines()}

    healthy, bare = run_game("doctor", DISPLAY=display), run_game("doctor", **NO_GL_3_3)
    assert [verdicts(healthy)[part] for part in ("Display", "OpenGL", "Gamepads", "Kernel cache")] == [
        "ok"
    ] * 4
    assert (verdicts(bare)["Display"], verdicts(bare)["OpenGL"]) == ("FAULT", "FAULT")
    assert "Sound" in verdicts(bare)
    assert bare.stdout.count("FAULT") == bare.stdout.count(" cure ")


def test_a_headless_run_imports_no_gl_window_or_sound():
    program = (
        "import sys, game.shell.cli as cli; cli.main(['--headless', '--ticks', '3']); print(*sys.modules)"
    )
    imported = set(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split())
    assert "game.house.rules" in imported
    assert not imported & {"OpenGL", "glfw", "sounddevice", "game.house.view", "game.forge"}


def test_a_wheel_holds_every_asset_and_finds_them_from_another_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    for folder in ("shaders", "models", "textures", "sounds"):
        shipped, source = (
            sorted(path.relative_to(root) for path in root.rglob("*.*"))
            for root in (site / "engine/bundled" / folder, ROOT / folder)
        )
        assert shipped == source
    games = "game/arcade/games"
    assert {path.relative_to(site) for path in (site / games).glob("*/*")} == {
        path.relative_to(ROOT) for path in (ROOT / games).glob("*/*")
    }

    # The viewer needs the fewest kernels, which are all compiled anew for this folder.
    env = environment(PYTHONPATH=str(site), XDG_CACHE_HOME=str(tmp_path / "cache"))
    program = (
        "from engine.core.files import asset_path; print(asset_path('models', 'characters', 'master.dae'))"
    )
    model = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=env, text=True).strip()
    assert model.startswith(str(site))
    words = ["view", model, "--headless", "--ticks", "1", "--screenshot", "a.png", *TINY]
    result = subprocess.run(
        [sys.executable, "-m", "game", *words], cwd=tmp_path, env=env, capture_output=True
    )
    assert (result.returncode, result.stderr) == (0, b"")
