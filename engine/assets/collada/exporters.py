"""Where the programs that write COLLADA depart from its specification, or fill its silences differently."""

import re
from dataclasses import dataclass

from lxml.etree import _Element as Element


@dataclass(frozen=True)
class Habits:
    """How to read one file, going by its version and its <authoring_tool>."""

    display_colours: bool  # colours are sRGB, as the program's colour picker showed them
    zero_is_opaque: bool  # with no `opaque` attribute, <transparency> means what its name says
    white_is_opaque: bool  # in a transparency map, whatever the `opaque` attribute says
    diffuse_alpha_counts: bool  # a colour map's alpha makes holes, with no <transparent> to say so
    hides_faces: bool  # a material that cannot be seen at all is meant
    two_sided: bool  # the program draws both sides of every face, and its files do not say so


def habits_of(root: Element) -> Habits:
    """A program that is not known is taken at the specification's word."""
    tool = " ".join(entry.text or "" for entry in root.iterfind("asset/contributor/authoring_tool")).lower()
    sketchup, blender, fbx = _version("sketchup", tool), _version("^blender", tool), "fbx" in tool
    old_sketchup = sketchup is not None and sketchup < (7, 1)
    return Habits(
        display_colours=bool(re.search("sketchup|3ds ?max|colladamax|cinema|fbx", tool)),
        # The attribute came with version 1.4.1.
        zero_is_opaque=fbx or old_sketchup or root.get("version") == "1.4.0",
        white_is_opaque=fbx,
        diffuse_alpha_counts=sketchup is not None,
        hides_faces=sketchup is not None and not old_sketchup,
        two_sided=blender is not None and blender >= (2, 80),
    )


def _version(program: str, tool: str) -> tuple[int, int] | None:
    found = re.search(rf"{program}\D{{0,20}}(\d{{1,4}})(?:\.(\d{{1,4}}))?", tool)
    return (int(found[1]), int(found[2] or 0)) if found else None
