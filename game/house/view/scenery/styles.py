"""What each style of room is built and furnished with. Names are of props, unless they say otherwise."""

from typing import NamedTuple

from engine.scene.scenery import Vector
from game.house.view.scenery import trim


class Piece(NamedTuple):
    """A piece of furniture, which fills its footprint."""

    name: str
    width: int  # tiles
    depth: int
    by_wall: bool = False  # it looks wrong in the middle of a room
    single: bool = False  # a room has a second only if nothing else fits
    stand: Vector | None = None  # a clear place on top, for a candle or a lamp
    fire: Vector | None = None  # where the light of its fire is


ARMCHAIR = Piece("armchair", 1, 1)
SOFA = Piece("sofa", 2, 1)
TEA_TABLE = Piece("tea_table", 1, 1, stand=(0.05, 0.785, 0.08))
DRAWERS = Piece("drawers", 1, 1, by_wall=True, stand=(0.22, 0.95, 0.1))
SIDEBOARD = Piece("sideboard", 2, 1, by_wall=True, stand=(0.6, 0.95, 0.1))
PIANO = Piece("piano", 2, 1, by_wall=True, single=True, stand=(0.6, 1.36, -0.1))
GRAND_PIANO = Piece("grand_piano", 2, 2)
DINING_TABLE = Piece("dining_table", 2, 2, stand=(0, 0.78, 0))
BOOKCASE = Piece("bookcase", 1, 1, by_wall=True)
DESK = Piece("desk", 2, 1, stand=(0.72, 0.78, -0.1))
MAP_TABLE = Piece("map_table", 2, 2, stand=(0, 0.865, 0))
GLOBE = Piece("globe", 1, 1, single=True)
STOVE = Piece("stove", 2, 1, by_wall=True, single=True, fire=(0, 0.55, 0.75))
DRESSER = Piece("dresser", 2, 1, by_wall=True, stand=(0.5, 0.92, 0.2))
WORK_TABLE = Piece("work_table", 2, 1, stand=(0.65, 0.78, 0.2))
GREAT_TABLE = Piece("great_table", 2, 2, stand=(0, 0.78, -0.1))
CUPBOARD = Piece("cupboard", 1, 1, by_wall=True, stand=(0.2, 0.92, 0.2))
SINK = Piece("sink", 2, 1, by_wall=True, single=True, stand=(0.6, 0.9, 0.2))
BOILER = Piece("boiler", 1, 1, by_wall=True, single=True, fire=(0, 0.45, 0.8))
SHROUDED = Piece("shrouded_figure", 1, 1, single=True)
BED = Piece("bed", 2, 2)
FOUR_POSTER = Piece("four_poster", 2, 3, by_wall=True)
WARDROBE = Piece("wardrobe", 2, 1, by_wall=True)
TRUNK = Piece("trunk", 1, 1)
ANGEL = Piece("angel", 1, 1)
ARMOUR = Piece("armour", 1, 1)
URN = Piece("urn", 1, 1)
TOMB = Piece("tomb", 2, 1)
DISPLAY_CASE = Piece("display_case", 2, 1)
BARREL = Piece("barrel", 1, 1, stand=(0.1, 1.07, 0.08))
CRATES = Piece("crates", 1, 1, stand=(0.3, 0.78, 0.3))
SACKS = Piece("sacks", 1, 1)
WINE_RACK = Piece("wine_rack", 1, 1, by_wall=True)
COFFIN = Piece("coffin", 2, 1, stand=(-0.75, 0.46, -0.36))
TUN = Piece("tun", 2, 2)


class Fitting(NamedTuple):
    """Something that hangs on a wall, or is set into it."""

    name: str
    width: int = 1  # tiles
    gap: trim.Gap = trim.Gap.NONE


PORTRAITS = tuple(map(Fitting, ("widow", "colonel", "bride", "heir", "doctor")))
VIEWS = tuple(Fitting(name, 2) for name in ("manor", "shipwreck", "graveyard", "vanitas"))
MIRROR, CLOCK = Fitting("mirror"), Fitting("wall_clock")
TROPHY, ARMS, TAPESTRY = Fitting("trophy"), Fitting("arms"), Fitting("tapestry", 2)
PANS, MEAT, PIPES, SHACKLES = map(Fitting, ("pan_rack", "smoked_meat", "pipes", "shackles"))
HANDPRINTS, TALLY = Fitting("handprints"), Fitting("tally")
BOOKS, WINE = (Fitting(f"{name}_alcove", 1, trim.Gap.DOOR) for name in ("book", "wine"))
LARDER, OSSUARY, STATUE = (
    Fitting(f"{name}_alcove", 1, trim.Gap.WINDOW) for name in ("larder", "ossuary", "statue")
)


class Style(NamedTuple):
    """One wing's look. Its floor and wall textures are named after it."""

    name: str
    wall: trim.WallTrim
    furniture: tuple[Piece, ...]
    fittings: tuple[Fitting, ...]
    windows: tuple[str, ...]
    ceiling: str = "plaster"  # a texture
    doorway: str = "door_frame"
    column: str = "wooden_column"
    stack: Piece | None = None  # partitions are rows of this; with none, they are built as walls
    fireplace: str | None = None
    chandelier: str = "chandelier"
    sconce: str = "sconce"
    skylight: str = "skylight"
    bracket: str = "corbel"  # under the ends of joists
    rugs: tuple[str, ...] = ()
    runner: str | None = None
    litter: tuple[str, ...] = ("papers", "papers", "rubble", "pool", "drag_marks")


STYLES = {
    style.name: style
    for style in (
        Style(
            "parlour",
            trim.PANELLED,
            furniture=(
                SOFA,
                ARMCHAIR,
                TEA_TABLE,
                DRAWERS,
                SIDEBOARD,
                PIANO,
                GRAND_PIANO,
                DINING_TABLE,
                URN,
            ),
            fittings=(*PORTRAITS, *VIEWS, MIRROR, CLOCK, TROPHY, HANDPRINTS, BOOKS),
            windows=("red_window", "red_window", "boarded_window"),
            fireplace="wooden_fireplace",
            rugs=("rug_red", "rug_blue"),
            runner="runner_red",
        ),
        Style(
            "library",
            trim.PANELLED_HIGH,
            furniture=(BOOKCASE, DESK, MAP_TABLE, GLOBE, ARMCHAIR, SOFA, TEA_TABLE),
            fittings=(*(BOOKS,) * 9, *PORTRAITS[:3], VIEWS[1], CLOCK, TROPHY, TAPESTRY),
            windows=("red_window",),
            ceiling="planks",
            stack=BOOKCASE,
            fireplace="marble_fireplace",
            rugs=("rug_green", "rug_red"),
            runner="runner_blue",
            litter=("papers", "papers", "papers", "drag_marks"),
        ),
        Style(
            "kitchen",
            trim.TILED,
            furniture=(STOVE, DRESSER, SINK, WORK_TABLE, GREAT_TABLE, CUPBOARD, BARREL, SACKS),
            fittings=(PANS, PANS, MEAT, MEAT, LARDER, LARDER, LARDER, PIPES, HANDPRINTS, CLOCK, VIEWS[3]),
            windows=("boarded_window",),
            column="brick_pier",
            chandelier="candle_wheel",
            sconce="wall_lantern",
            skylight="broken_roof",
            bracket="knee_brace",
            litter=("pool", "drag_marks", "rubble"),
        ),
        Style(
            "bedroom",
            trim.PANELLED,
            furniture=(BED, FOUR_POSTER, WARDROBE, DRAWERS, TRUNK, ARMCHAIR, TEA_TABLE, SOFA, DESK, SHROUDED),
            fittings=(*PORTRAITS, *VIEWS[:3], MIRROR, CLOCK, HANDPRINTS, TALLY, TAPESTRY),
            windows=("blue_window", "blue_window", "boarded_window"),
            fireplace="marble_fireplace",
            rugs=("rug_red",),
            runner="runner_red",
        ),
        Style(
            "gallery",
            trim.PANELLED,
            furniture=(ANGEL, ARMOUR, URN, TOMB, DISPLAY_CASE, SHROUDED),
            fittings=(*PORTRAITS, *VIEWS, STATUE, STATUE, ARMS, TAPESTRY),
            windows=("blue_window",),
            column="marble_column",
            runner="runner_red",
        ),
        Style(
            "cellar",
            trim.MASONRY,
            furniture=(BARREL, CRATES, SACKS, WINE_RACK, COFFIN, TUN, BOILER),
            fittings=(
                SHACKLES,
                SHACKLES,
                OSSUARY,
                OSSUARY,
                LARDER,
                WINE,
                WINE,
                PIPES,
                PIPES,
                TALLY,
                HANDPRINTS,
            ),
            windows=("barred_window",),
            ceiling="planks",
            doorway="stone_arch",
            column="brick_pier",
            stack=WINE_RACK,
            chandelier="candle_wheel",
            sconce="wall_lantern",
            skylight="broken_roof",
            bracket="knee_brace",
            litter=("rubble", "rubble", "pool", "drag_marks"),
        ),
    )
}
