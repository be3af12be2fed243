"""A model as plain arrays: in metres, y up, triangles wound anticlockwise."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from engine.core.arrays import Floats, Ints

# A pose holds ten float32 for each joint, which place it in its parent's space.
TRANSLATION, ROTATION, SCALE = slice(0, 3), slice(3, 7), slice(7, 10)  # rotations are quaternions, xyzw
POSE_WIDTH = 10
UNMOVED = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)

Wrap = Literal["repeat", "mirror", "clamp"]


@dataclass(frozen=True, eq=False)
class Material:
    """How a surface answers light. Colours are linear; the colour and emission maps are sRGB."""

    name: str
    colour: tuple[float, float, float] = (1.0, 1.0, 1.0)  # multiplies the map and the vertex colours
    colour_map: Path | None = None
    normal_map: Path | None = None  # xyz as RGB; in tangent space, +x is toward +u and +y toward +v
    normals_in_model_space: bool = False
    gloss: float = 0.3  # 0 is chalk and 1 is wet glass; multiplies the map
    gloss_map: Path | None = None
    glow: float = 0.0  # light given off, as a multiple of the surface's colour; multiplies the map
    glow_map: Path | None = None
    dye_map: Path | None = None  # its channels say where each of a batch's three `dyes` is
    two_sided: bool = False
    emission: tuple[float, float, float] = (0.0, 0.0, 0.0)  # light of its own colour; multiplies the map
    emission_map: Path | None = None
    opacity: float = 1.0  # with a map, where that is white
    opacity_map: Path | None = None
    opacity_at_black: float = 0.0
    opacity_in_alpha: bool = False  # the map's alpha counts, and not its brightness
    cutoff: float | None = None  # makes a cut-out: solid from this opacity up, and absent below it
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")  # what the maps do past their edges, along u and v

    @property
    def is_opaque(self) -> bool:
        """Whether it hides all that is behind it, everywhere."""
        return self.opacity >= 1 and self.opacity_map is None


STAND_IN = Material("plain", colour=(0.6, 0.6, 0.6))  # for a material, or a colour map, that is missing
MATERIAL_MAPS = ("colour_map", "normal_map", "gloss_map", "glow_map")  # those of a plain surface


def line_material(name: str, colour: tuple[float, float, float]) -> Material:
    """Lines have no normals to be lit by, so they shine in their own colour."""
    return Material(name, colour, gloss=0.0, glow=1.0)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Indexed triangles. Floats are float32."""

    positions: Floats  # [v, 3]
    normals: Floats  # [v, 3]
    uvs: Floats  # [v, 2]; v = 0 is an image's bottom row
    triangles: Ints  # uint32 [t, 3]; among a model's `lines`, the ends of each segment, [t, 2]
    colours: Floats | None = None  # [v, 3], linear, 0 to 1
    joints: Ints | None = None  # uint16 [v, 4 or 8]: rows of the skinning palette
    weights: Floats | None = None  # [v, 4 or 8], heaviest first, adding up to 1


@dataclass(frozen=True, eq=False)
class Part:
    """A mesh with one material: one draw call."""

    mesh: Mesh
    material: Material


@dataclass(frozen=True, eq=False)
class Skeleton:
    """A tree of `j` joints, and the `p` rows of the skinning palette that hang on them."""

    names: tuple[str, ...]
    parents: Ints  # int32 [j]: an earlier joint, or -1
    rest: Floats  # [j, POSE_WIDTH]: the pose when no clip plays
    palette_joints: Ints  # int32 [p]: the joint that carries each row
    inverse_binds: Floats  # [p, 3, 4]: from the meshes' space to that joint's
    skin_joint_count: int  # distinct joints that skins list; the others only carry joints or rigid meshes


@dataclass(frozen=True, eq=False)
class Clip:
    """A movement, as whole poses at `k` keys. Between keys, joints move straight and turn the short way."""

    name: str
    times: Floats  # [k], seconds, never falling
    poses: Floats  # [k, j, POSE_WIDTH]
    start: float = 0.0  # where time 0 of the clip lies on its file's timeline

    @property
    def duration(self) -> float:
        """The time of the last key, in seconds."""
        return float(self.times[-1])


@dataclass(frozen=True, eq=False)
class Model:
    """Everything that one model file holds. With a skeleton, every mesh has joints and weights.

    A file of lines alone, or of animation alone, has no `parts`.
    """

    parts: tuple[Part, ...]
    warnings: tuple[str, ...] = field(default=())
    skeleton: Skeleton | None = None
    clips: tuple[Clip, ...] = ()
    lines: tuple[Part, ...] = ()
    last_key: float = 0.0  # seconds into its file's timeline
