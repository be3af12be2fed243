"""The most that one model may hold. Each is checked before the work that it bounds is done."""

FILE_BYTES = 256 * 2**20  # the model and every file that it names, images apart
FILES = 100  # likewise
XML_TAGS = 2_000_000
JSON_VALUES = 10_000_000  # in a glTF file
LINES = 16_000_000  # in an OBJ, MTL, STL or PLY file

ARCHIVE_BYTES = 512 * 2**20
ARCHIVE_GROWTH = 100  # of a file as it is unpacked, images apart; real models grow about tenfold
ARCHIVE_GROWTH_FROM = 4 * 2**20  # bytes; a smaller file may grow by any amount
ARCHIVE_FILES = 10_000
ARCHIVE_DEPTH = 32

IMAGES = 1000
IMAGE_SIDE = 8192
IMAGE_PIXELS = 2**30  # in all

# With every instance expanded.
TRIANGLES = 2_000_000
MESHES = 100_000
NODES = 100_000
DEPTH = 500

NODE_TRANSFORMS = 64
POLYGON_CORNERS = 10_000  # of a concave one, with its holes
POLYGON_SIZES = 1000  # in a binary PLY file
MORPHED_POINTS = 50_000_000  # points times the targets that have weight
ACCESSOR_ROWS = 50_000_000  # in a glTF file
PALETTE_ROWS = 4096
SKIN_JOINTS = 200_000  # joints times the skins that list them
CLIPS = 1000
CHANNEL_KEYS = 100_000
JOINT_POSES = 2_000_000  # keys times joints, over all clips
CHANNEL_SAMPLES = 20_000_000  # keys times channels, over all clips

LARGEST_NUMBER = 1e12  # of a position, a scale or a time
WARNINGS = 100
