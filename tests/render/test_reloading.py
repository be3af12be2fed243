"""Saved shaders, on a copy of the folder."""

import codecs
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.app.stills import open_studio
from engine.core.files import asset_path
from engine.render.shader_text import Line, ShaderError, compile_error, shader_source
from engine.render.shader_watch import ROUND_SECONDS, ShaderWatch
from engine.scene.scene import Light
from tests.render.sets import floor, scene_of

DIFFUSE = "return max(dot(surface.normal_world, to_light_world), 0.0);"
LIT = scene_of(floor(), lights=[Light((6, 2, 6), (4, 4, 4))])


@pytest.fixture
def shaders(tmp_path, monkeypatch):
    folder = Path(shutil.copytree(asset_path("shaders"), tmp_path / "shaders"))
    monkeypatch.setenv("AFTERIMAGE_SHADERS", str(folder))
    return folder


@pytest.fixture
def studio(shaders):
    with open_studio((16, 16), "low") as studio:
        yield studio


def edit(file, old, new):
    """Returns the number of the line that was changed."""
    text = file.read_text()
    file.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


def middle(studio):
    return int(np.asarray(studio.photograph(LIT))[8, 8, 0])


def notices(watch):
    return sum(watch.has_changed(ROUND_SECONDS / 10) for _ in range(40))


def test_an_error_names_the_included_line_and_the_old_program_draws_until_it_is_mended(studio, shaders):
    phong, reload, before = shaders / "lib" / "phong.glsl", studio.renderer.shaders.reload, middle(studio)
    line = edit(phong, DIFFUSE, "return nonsense;")
    with pytest.raises(ShaderError, match="nonsense") as raised:
        reload()
    assert str(raised.value).startswith(f"{phong}, line {line}: ")
    assert raised.value.line.text.strip() == "return nonsense;"
    assert middle(studio) == before > 100
    edit(phong, "return nonsense;", "return 0.0;")
    assert reload() > 1
    assert middle(studio) < before / 2
    assert reload() == 0


def test_windows_line_ends_a_byte_order_mark_and_umlauts_change_nothing(studio, shaders):
    phong, before = shaders / "lib" / "phong.glsl", middle(studio)
    phong.write_bytes(codecs.BOM_UTF8 + f"// Größe, אור\n{phong.read_text()}".replace("\n", "\r\n").encode())
    assert studio.renderer.shaders.reload()
    assert middle(studio) == before


def test_uniforms_may_come_go_and_move_but_not_change_their_type(studio, shaders):
    frame, low, reload = (
        shaders / "lib" / "frame.glsl",
        shaders / "surface_low.frag",
        studio.renderer.shaders.reload,
    )
    before = middle(studio)
    edit(frame, "mat4 world_to_clip;", "mat3 mine;\n    vec4 more;\n    mat4 world_to_clip;")
    edit(frame, "float vignette;", "")
    edit(shaders / "finish.frag", "0.5 * vignette", "0.0")
    edit(low, "void main() {", "uniform float one = 1.0;\nvoid main() {")
    edit(low, "material_gloss", "0.0 * one")
    reload()
    assert middle(studio) == before
    edit(frame, "vec2 key_strengths;", "vec4 key_strengths;")
    with pytest.raises(ShaderError, match="key_strengths is not as"):
        reload()
    assert middle(studio) == before


def test_stages_that_do_not_fit_are_named(studio, shaders):
    edit(shaders / "wash.frag", "void main(", "void mane(")
    with pytest.raises(ShaderError, match=r"wash\.frag: cannot be linked with screen\.vert"):
        studio.renderer.shaders.reload()


def test_a_renderer_that_is_made_while_a_file_is_broken_draws_and_tells(studio, shaders):
    before = middle(studio)
    edit(shaders / "lib" / "phong.glsl", DIFFUSE, "oops")
    studio.renderer.release()
    studio.renderer = type(studio.renderer)(studio.renderer.quality)
    assert middle(studio) == before
    assert studio.renderer.shaders.is_due(0)


def test_a_shader_that_is_broken_at_the_start_is_one_message(shaders, tmp_path):
    line = edit(shaders / "lib" / "air.glsl", "return edge *", "return egde *")
    words = f"view docs/pipeline/banner.dae --headless --ticks 0 --quality low --screenshot {tmp_path}/a.png"
    done = subprocess.run([sys.executable, "-m", "game", *words.split()], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith(f"{shaders / 'lib' / 'air.glsl'}, line {line}: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b'\n#include "lib/lost.glsl" // gone', r"mine\.frag, line 2: lib/lost\.glsl does not exist"),
        (b'#include "mine.frag"', r"mine\.frag, line 1: mine\.frag is included without end"),
        ("void main() {}".encode("utf-16"), r"mine\.frag: is not UTF-8"),
    ],
)
def test_faults_before_the_driver(shaders, text, message):
    (shaders / "mine.frag").write_bytes(text)
    with pytest.raises(ShaderError, match=message):
        shader_source("mine.frag", {})


@pytest.mark.parametrize(
    "log",
    [
        "0:2(7): warning: `y' used uninitialized\n0:3(12): error: `x' undeclared\n0:4(1): error: more",
        "0:3(1): preprocessor error: `x' undeclared",
        '0(2) : warning C7050: "y" might be used\n0(3) : error C1503: `x\' undeclared\n',
        "Fragment shader failed to compile with the following errors:\nERROR: 0:3: error(#143) `x' undeclared\n"
        "ERROR: error(#273) 1 compilation errors.  No code generated",
        "WARNING: 0:2: unused\r\nERROR: 0:3: `x' undeclared \r\n",
    ],
    ids=["mesa", "mesa's preprocessor", "nvidia", "amd", "intel"],
)
def test_each_drivers_log_leads_to_the_true_line(log):
    places = [("a.frag", None), ("a.frag", 1), ("b.glsl", 40), ("a.frag", 3)]
    error = compile_error(log, tuple(Line("", Path(file), number) for file, number in places))
    assert str(error).startswith("b.glsl, line 40: `x' undeclared. ")


def test_a_log_of_no_known_form_is_passed_on():
    error = compile_error("Internal\nfault.", (Line("", Path("a.frag"), None),))
    assert str(error).startswith("a.frag: Internal fault. ")


def test_a_save_by_rename_is_noticed_once_and_only_when_it_is_complete(shaders):
    watch, file = ShaderWatch(shaders), shaders / "lib" / "air.glsl"
    (shaders / "lib" / ".air.glsl.swp").write_text("an editor's own")
    assert notices(watch) == 0
    file.rename(shaders / "lib" / "air.glsl~")
    assert not watch.has_changed(ROUND_SECONDS)
    file.write_text("")
    assert not watch.has_changed(ROUND_SECONDS)
    file.write_text("// new")
    assert notices(watch) == 1
    (shaders / "lib" / "added.glsl").write_text("")
    assert notices(watch) == 1
