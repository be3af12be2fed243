"""Where the programs that write COLLADA depart from its specification, or fill its silences differently."""

import re
from dataclasses import dataclass

from lxml.etree import _Element as Element


@dataclass(frozen=True)
class Habits:
    """How to read one file, going by its version and its <authoring_tool>."""

    display_colours: bool  # colours are sRGB, as the program's colour picker showed them
    display_vertex_colours: bool  # and so are those of vertices
    zero_is_opaque: bool  # with no `opaque` attribute, <transparency> means what its name says
    white_is_opaque: bool  # in a transparency map, whatever the `opaque` attribute says
    diffuse_alpha_counts: bool  # a colour map's alpha makes holes, with no <transparent> to say so
    hides_faces: bool  # a material that cannot be seen at all is meant
    two_sided: bool  # the program draws both sides of every face, and its files do not say so
    scale_comes_first: bool  # <scale> and <translate> have changed places, around a node's rotations
    binds_in_parent: bool  # a skin's bind shape is in the space of its node's parent, and not the scene's
    hangs_on_tails: bool  # what a joint carries is placed from its bone's tail, and not from the joint


def habits_of(root: Element) -> Habits:
    """A program that is not known is taken at the specification's word."""
    tool = " ".join(entry.text or "" for entry in root.iterfind("asset/contributor/authoring_tool")).lower()
    sketchup, blender, fbx = _version("sketchup", tool), _version("^blender", tool), "fbx" in tool
    old_sketchup = sketchup is not None and sketchup < (7, 1)
    new_blender = blender is not None and blender >= (2, 80)
    display_colours = bool(re.search("sketchup|3ds ?max|colladamax|cinema|fbx", tool))
    return Habits(
        display_colours=display_colours,
        display_vertex_colours=display_colours or bool(re.search("blender|meshlab", tool)),
        # The attribute came with version 1.4.1.
        zero_is_opaque=fbx or old_sketchup or root.get("version") == "1.4.0",
        white_is_opaque=fbx,
        diffuse_alpha_counts=sketchup is not None,
        hides_faces=sketchup is not None and not old_sketchup,
        two_sided=new_blender,
        scale_comes_first=new_blender,
        binds_in_parent=new_blender,
        hangs_on_tails=new_blender,
    )


def _version(program: str, tool: str) -> tuple[int, int] | None:
    found = re.search(rf"{program}\D{{0,20}}(\d{{1,4}})(?:\.(\d{{1,4}}))?", tool)
    return (int(found[1]), int(found[2] or 0)) if found else None
