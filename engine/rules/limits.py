"""How large a definition may be, and how much it may do in a tick. Past any of these it gets a message."""

FILE_BYTES = 2**20
ELEMENTS = 5_000
NESTING = 24  # elements within elements, or brackets within brackets
FORMULA_LENGTH = 300
TYPES = 500  # with named behaviours
PROPERTIES = 1_000
LAYOUT_SIDE = 256
LARGEST = 1e12  # no number is farther from 0

ENTITIES = 20_000
VALUES = 6_000_000  # entities times the properties in use
CHAIN = 64  # events that lead to one another within a tick
EVENTS_A_TICK = 20_000
WORK_A_TICK = 10_000_000  # entities acted on or counted, added up over the tick's events
CONTACTS = 200_000
BOX_TESTS = 50_000_000  # in one move, or one search for contacts
