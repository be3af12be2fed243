"""One class is an element's whole declaration, for the built-in ones and for a user's."""

import re
import subprocess
import sys

from lxml import etree

from engine.core.files import SOURCE_ROOT
from engine.rules.elements import attributes_of
from engine.rules.reference import reference_text
from engine.rules.schema import SCHEMA_FILE, schema_text, vocabulary
from tests.rules.building import GAMES, shipped
from tests.running import environment

MANUAL = (SOURCE_ROOT / "docs" / "well-python.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def python(*words, folder):
    path = f"{folder}{':' if sys.platform != 'win32' else ';'}{SOURCE_ROOT}"
    command = [sys.executable, *map(str, words)]
    return subprocess.run(
        command, cwd=folder, env=environment(PYTHONPATH=path), capture_output=True, text=True, timeout=400
    )


def install(folder, source):
    """Lays a package out as pip does."""
    (folder / "weather.py").write_text(source)
    (record := folder / "weather-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: weather\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[afterimage.rules]\nweather = weather\n")


def test_the_committed_schema_and_reference_are_what_the_classes_give():
    cure = "run python -m engine.rules"
    assert SCHEMA_FILE.read_text(encoding="utf-8") == schema_text(vocabulary()), cure
    page = SOURCE_ROOT / "docs" / "well-reference.md"
    assert page.read_text(encoding="utf-8") == reference_text(vocabulary()), cure


def test_an_editor_with_the_schema_accepts_the_games_and_marks_a_slip():
    schema = etree.XMLSchema(etree.parse(SCHEMA_FILE))
    for name in GAMES:
        source = shipped(name).source
        assert schema.validate(etree.fromstring(source))
        assert not schema.validate(etree.fromstring(source.replace(b"<has ", b"<hass ", 1)))


def test_everything_is_described():
    for element in vocabulary():
        assert element.__doc__ and all(each.about for each in attributes_of(element).values()), element


def test_reading_a_definition_imports_no_numba(tmp_path):
    script = "import sys; import engine.rules.definition as d\n"
    script += f"d.read_definition({str(shipped('chomp').path)!r}); print('numba' in sys.modules)"
    assert python("-c", script, folder=tmp_path).stdout == "False\n"


def test_nothing_compiles_once_a_world_exists(tmp_path):
    script = """if True:
        from engine.core.kernels import _kernels
        from engine.rules.play import Play
        from tests.rules import bots, building
        for name in ("crates", "bricks", "invaders", "blocks", "chomp"):
            play = Play(building.shipped(name))
            before = [len(each.overloads) for each in _kernels]
            for _, keys in zip(range(600), bots.WINNERS[name](play)):
                play.hold(*keys)
            play.put(play.take(play.ids()))
            play.restore(play.snapshot())
            play.hold("left", ticks=9)
            print(before == [len(each.overloads) for each in _kernels], max(before), end=" ")"""
    assert python("-c", script, folder=tmp_path).stdout == "True 1 " * 5


def test_the_manuals_plug_in_works_once_installed(tmp_path):
    install(tmp_path, next(code for code in examples("python") if "@register" in code))
    (tmp_path / "gale.xml").write_text(next(code for code in examples("xml") if "<blow" in code))
    script = (
        "from engine.rules.definition import read_definition; from engine.rules.play import Play\n"
        "play = Play(read_definition('gale.xml')); play.hold(ticks=119)\n"
        "print([leaf['vx'] for leaf in play.entities('leaf')]); play.hold()\n"
        "print([leaf['vx'] for leaf in play.entities('leaf')])\n"
        "import runpy, sys; sys.argv[1:] = ['out']; runpy.run_module('engine.rules')"
    )
    result = python("-c", script, folder=tmp_path)
    assert result.stdout == "[0.0, 0.0]\n[3.0, 0.0]\n", result.stderr
    assert etree.XMLSchema(etree.parse(tmp_path / "out" / "well.xsd")).validate(
        etree.parse(tmp_path / "gale.xml")
    )
    page = (tmp_path / "out" / "well-reference.md").read_text(encoding="utf-8")
    assert all(title in page for title in ("### `<blow>`", "### `<on-the-beat>`", "### `within(reach, of)`"))


def test_a_broken_plug_in_is_named(tmp_path):
    install(tmp_path, "import not_installed")
    script = f"import engine.rules.definition as d; d.read_definition({str(shipped('chomp').path)!r})"
    assert "UserError: the plug-in 'weather' cannot be loaded" in python("-c", script, folder=tmp_path).stderr


def test_the_manuals_bot_and_host_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "things.xml").write_text(next(code for code in examples("xml") if "jar" in code))
    (tmp_path / "game").symlink_to(SOURCE_ROOT / "game")
    monkeypatch.chdir(tmp_path)
    for code in examples("python"):
        if "@register" not in code:
            exec(code, {})
            assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)
