"""What masonry hears of and tells of. In the first two, `subject` is the charge and `amount` its powder, in kg."""

from engine.sim.tick import TICKS_PER_SECOND
from game.city.rules.events import FIRST_OF_MASONRY

FUSE_LIT, EXPLODED = FIRST_OF_MASONRY, FIRST_OF_MASONRY + 1
BLOCKS_LANDED = FIRST_OF_MASONRY + 2  # `amount` is how many

FUSE_TICKS = 6 * TICKS_PER_SECOND  # longer if an earlier blast's blocks are still falling
