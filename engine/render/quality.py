"""The three presets, and the choice between them. No GL is needed to read them."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Quality:
    """What a preset draws. Shaders see the fields of `shader_constants` under their names in capitals."""

    name: str
    detail: float  # 0 to 1: how much geometry views should send
    slowest_frame: float  # seconds; slower frames shrink the render scale, where that adapts
    texture_shrink: int  # textures load at this fraction of their size
    anisotropy: int  # the most samples along a slanted texture
    samples: int  # a pixel, for anti-aliasing
    high_dynamic_range: bool  # normal maps, lamps per pixel, bloom and a finish pass; else one cheap shader
    light_shadows: bool  # from the first moving light
    key_shadows: bool  # from key lamps and windows
    shadow_size: int  # texels along a side of each map
    shadow_taps: int
    lamps_per_tile: int
    shaft_sheets: int
    rewind_echoes: int
    dust_motes: int
    # Outdoors.
    detail_ranges: tuple[float, float]  # metres out to which chunks are drawn at their near and middle levels
    layer_size: int  # texels along a side of the chunks' colour maps
    cascade_radii: tuple[
        float, ...
    ]  # metres that each shadow map covers; of three, the first is drawn each frame
    cascade_size: int
    cascade_share: int  # triangles a frame that are drawn into the others

    def shader_constants(self) -> dict[str, bool | int | float]:
        """The part of the preset that is compiled into shaders."""
        names = "high_dynamic_range light_shadows key_shadows shadow_taps lamps_per_tile shaft_sheets rewind_echoes"
        return {name.upper(): getattr(self, name) for name in names.split()}


LOW = Quality(
    "low",
    detail=0.3,
    slowest_frame=1 / 40,
    texture_shrink=2,
    anisotropy=1,
    samples=1,
    high_dynamic_range=False,
    light_shadows=False,
    key_shadows=False,
    shadow_size=1,
    shadow_taps=1,
    lamps_per_tile=4,
    shaft_sheets=1,
    rewind_echoes=1,
    dust_motes=80,
    detail_ranges=(8.0, 40.0),
    layer_size=512,
    cascade_radii=(26.0, 150.0),
    cascade_size=1024,
    cascade_share=1500,
)
MEDIUM = Quality(
    "medium",
    detail=0.6,
    slowest_frame=1 / 55,
    texture_shrink=1,
    anisotropy=2,
    samples=2,
    high_dynamic_range=True,
    light_shadows=True,
    key_shadows=False,
    shadow_size=512,
    shadow_taps=4,
    lamps_per_tile=6,
    shaft_sheets=6,
    rewind_echoes=4,
    dust_motes=600,
    detail_ranges=(28.0, 90.0),
    layer_size=512,
    cascade_radii=(16.0, 60.0, 260.0),
    cascade_size=1536,
    cascade_share=20_000,
)
HIGH = Quality(
    "high",
    detail=1.0,
    slowest_frame=1 / 55,
    texture_shrink=1,
    anisotropy=8,
    samples=4,
    high_dynamic_range=True,
    light_shadows=True,
    key_shadows=True,
    shadow_size=1024,
    shadow_taps=12,
    lamps_per_tile=10,
    shaft_sheets=16,
    rewind_echoes=8,
    dust_motes=1200,
    detail_ranges=(48.0, 130.0),
    layer_size=1024,
    cascade_radii=(20.0, 75.0, 320.0),
    cascade_size=2048,
    cascade_share=60_000,
)
PRESETS = {quality.name: quality for quality in (LOW, MEDIUM, HIGH)}

_SOFTWARE = re.compile(r"llvmpipe|softpipe|swiftshader|software|basic render", re.IGNORECASE)
_SHARES_MEMORY = re.compile(
    r"intel(?!.*\barc\b)|radeon\S* (vega \d+ )?graphics|mali|adreno|v3d|svga|virgl", re.IGNORECASE
)


def is_software(renderer_name: str) -> bool:
    """Whether GL_RENDERER names a rasteriser that runs on the processor."""
    return bool(_SOFTWARE.search(renderer_name))


def preset_for(renderer_name: str) -> Quality:
    """The preset that suits the device that GL_RENDERER names."""
    if is_software(renderer_name):
        return LOW
    return MEDIUM if _SHARES_MEMORY.search(renderer_name) else HIGH
