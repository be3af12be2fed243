"""The names of what a sector's arrays hold."""

from enum import IntEnum


class Quarter(IntEnum):
    """The character of a sector."""

    MERCHANTS = 0  # tall houses, vaulted bazaars, awnings and shops
    SCHOLARS = 1  # white stone, domes, cypresses and quiet courts
    POTTERS = 2  # low ochre houses, narrow lanes, workshops and the quarry
    GARDENS = 3  # tiled roofs, orchards and goat pens
    COUNTRY = 4  # beyond the wall


class Ground(IntEnum):
    """What is underfoot."""

    PAVING = 0
    COBBLES = 1
    FLAGS = 2  # the large pale slabs of squares
    EARTH = 3
    GRASS = 4
    BEDROCK = 5


class Solid(IntEnum):
    """What fills a tile. From `PARAPET` on it is a column up to the tile's top; before that the ground shows."""

    OPEN = 0
    PROP = 1  # a feature stands here
    FIELD = 2  # open country, in which nobody walks
    PARAPET = 3  # a low wall or a retaining wall
    GARDEN_WALL = 4  # above head height
    BED = 5  # raised earth, with plants
    ROCK = 6
    RAMPART = 7  # the city wall, whose battlements are its taller tiles
    BUILDING = 8


class Use(IntEnum):
    """What a building is."""

    HOUSE = 0
    HALL = 1  # a grand one
    TOWER = 2  # slender, above the roofs
    BASTION = 3  # a tower of the city wall
    LANDMARK = 4  # the Tower of Hours, on the plaza


class Roof(IntEnum):
    """What a building has above its top."""

    FLAT = 0
    DOME = 1
    TILED = 2
    BATTLEMENTS = 3


class Feature(IntEnum):
    """What never moves. `width` is across its facing and `depth` along it."""

    # Over a lane, facing along it, and placed at the middle of the floor beneath. `height` is the headroom.
    ARCH = 0  # under 2 m deep, a bare arch; deeper, a vault that carries a room. `top` is where that ends
    GATE = 1  # in the city wall, facing out. `variant` is 1 if it is open
    # On a wall, facing away from it, and placed on its face at the middle of the lower edge.
    DOOR = 2  # never opens
    WINDOW = 3  # the frame and recess of a pane, which is an object
    SHOP = 4  # an arched recess with wares. `variant` is a `Trade`
    SIGN = 5  # `variant` indexes `Sector.signs`
    LAMP = 6
    DOORWAY = 7  # to another game. `variant` indexes `GAMES`
    FOUNTAIN = 8
    # On the ground, placed at the middle of the base.
    STALL = 9  # a counter under an awning, facing its customers. `variant` is a `Trade`
    WELL = 10
    TREE = 11  # `variant` is a `Tree`, and `width` its crown's
    LAMP_POST = 12
    SIGNPOST = 13  # as `SIGN`
    BENCH = 14
    PLANTER = 15
    FENCE = 16
    TROUGH = 17
    CART = 18
    COLUMN = 19
    STACK = 20  # sacks, barrels or dressed stone. `variant` is 0, 1 or 2


class Tree(IntEnum):
    """The species."""

    OLIVE = 0
    CYPRESS = 1
    PALM = 2
    CITRUS = 3


class Trade(IntEnum):
    """What a stall or shop sells."""

    FRUIT = 0
    SPICES = 1
    BREAD = 2
    POTTERY = 3
    CLOTH = 4
    COPPER = 5


class Place(IntEnum):
    """Why somebody would go and stand somewhere."""

    HOME = 0  # before a door
    COUNTER = 1  # before a stall or shop
    KEEP = 2  # where its keeper stands
    WATER = 3
    MEETING = 4
    VIEW = 5
    POST = 6  # a guard's
    PASTURE = 7
    WORK = 8


OBJECTS = (
    "jar",
    "stone",
    "basket",
    "crate",
    "stick",
    "fruit",
    "bread",
    "bucket",
    "charge",
)  # that stand alone
GAMES = ("house", "crawl", "doom", "well")
