import importlib
import re

import pytest

from engine.render.quality import preset_for
from tests.running import ROOT

VERSIONS = ["1_0", "1_1", "1_2", "1_3", "1_4", "1_5", "2_0", "2_1", "3_0", "3_1", "3_2", "3_3"]


def test_no_call_is_later_than_opengl_3_3(studio):
    allowed = {
        name
        for version in VERSIONS
        for name in dir(importlib.import_module(f"OpenGL.raw.GL.VERSION.GL_{version}"))
    }
    source = "".join(path.read_text() for path in (ROOT / "engine").rglob("*.py"))
    used = set(re.findall(r"\bGL\.(gl\w+|GL_\w+)", source))
    assert len(used) > 50
    assert used <= allowed


@pytest.mark.parametrize(
    ("device", "preset"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "low"),
        ("D3D12 (Microsoft Basic Render Driver)", "low"),
        ("Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "medium"),
        ("AMD Radeon(TM) Vega 8 Graphics", "medium"),
        ("Intel(R) Arc(TM) A770 Graphics", "high"),
        ("NVIDIA GeForce RTX 3060/PCIe/SSE2", "high"),
        ("Apple M2", "high"),
    ],
)
def test_the_default_preset_suits_the_device(device, preset):
    assert preset_for(device).name == preset
