"""The numbers behind the masters' skills. Lengths are in tiles, times in ticks and angles in degrees."""

# Any skill: the master watches one self, and faces it.
NOTICE_RANGE = 10.0  # in a clear line, and never beyond `zombie_smell`
LOYALTY = 1.5  # how much nearer another self must come to take its attention
TURN_STEP = 9.0  # a tick: faster than a runner can circle it

# Keeping the door.
KEEPER_RANGE = 8.0  # by path from the exit; of the masters posted within it, the nearest keeps the door
LEASH = 5.0  # from the doorway
STANDOFF = 0.85  # from the self that it holds back
ADVANCE_SPEED = 1.2  # tiles a second, away from the door
HASTE = 1.3  # times the player's running speed, backward and sideways

# The charge.
CHARGE_NEAREST, CHARGE_FARTHEST = 2.0, 7.0
PATIENCE = 30  # of a self in that range; a keeper counts only while the self stands still
WIND_UP_TICKS = 54
BREAK_OFF_LEAD = 1.5  # a keeper stops winding up when its lead over the self, toward the door, is less
RUSH_SPEED = 8.0  # tiles a second
OVERSHOOT = 2.0  # past where the self stood
LANE_HALF_WIDTH = 0.7  # between centres
RAM_SECONDS = 1.75  # a rush deals at once this much of `master_damage`
STAGGER_TICKS = 84
CHARGE_REST = 150  # after the stagger, before its patience runs again

# Armour.
ARMOUR_ARC = 150.0  # centred on its heading

# Spores, let out whenever the master smells somebody and has rested.
SPORE_SHARPENING = 2.0  # times `zombie_smell`, for a zombie in a cloud, and of a self in one
CLOUD_RADIUS = 6.0
CLOUD_TICKS = 540
CLOUD_SWELL_TICKS = 90  # to grow at the start, and to shrink at the end
CLOUD_REST = 240
