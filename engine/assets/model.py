"""A model as plain arrays: in metres, y up, triangles wound anticlockwise."""

from dataclasses import dataclass, field
from pathlib import Path

from engine.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Material:
    """How a surface answers light. Colours are linear; `colour_map` is sRGB and the other maps are not."""

    name: str
    colour: tuple[float, float, float] = (1.0, 1.0, 1.0)  # multiplies the map and the vertex colours
    colour_map: Path | None = None
    normal_map: Path | None = None  # xyz as RGB; in tangent space, +x is toward +u and +y toward +v
    normals_in_model_space: bool = False
    gloss: float = 0.3  # 0 is chalk and 1 is wet glass; multiplies the map
    gloss_map: Path | None = None
    glow: float = 0.0  # light given off, as a multiple of the surface's colour; multiplies the map
    glow_map: Path | None = None
    two_sided: bool = False


@dataclass(frozen=True, eq=False)
class Mesh:
    """Indexed triangles. Floats are float32."""

    positions: Floats  # [v, 3]
    normals: Floats  # [v, 3]
    uvs: Floats  # [v, 2]; v = 0 is an image's bottom row
    triangles: Ints  # uint32 [t, 3]
    colours: Floats | None = None  # [v, 3], linear, 0 to 1
    joints: Ints | None = None  # uint16 [v, 4 or 8]: rows of the skinning palette
    weights: Floats | None = None  # [v, 4 or 8], heaviest first, adding up to 1


@dataclass(frozen=True, eq=False)
class Part:
    """A mesh with one material: one draw call."""

    mesh: Mesh
    material: Material


@dataclass(frozen=True, eq=False)
class Model:
    """Everything that one model file holds."""

    parts: tuple[Part, ...]
    warnings: tuple[str, ...] = field(default=())
