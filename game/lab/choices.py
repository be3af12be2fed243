"""What the viewer and the lab can be asked to show. The command line reads this, so it imports nothing heavy."""

from typing import Literal, get_args

Layer = Literal["skeleton", "weights", "normals", "wireframe"]
PageName = Literal["frame", "shading"]
Specimen = Literal["sphere", "knot", "floor", "zombie"]

LAYERS: tuple[Layer, ...] = get_args(Layer)
PAGES: tuple[PageName, ...] = get_args(PageName)
SPECIMENS: tuple[Specimen, ...] = get_args(Specimen)
