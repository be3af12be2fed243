"""Controls: the few dozen numbers that say what a body is doing. They blend by adding, and fit any body.

Angles are pitch (forward), yaw (to the left) and roll (to the right), from the way that the body faces.
"""

SHIFT = 0  # of the hips: left, up and forward, in legs
HIPS_TURN, CHEST_TURN, HEAD_TURN = 3, 6, 9
NECK_PITCH, JAW_PITCH = 12, 13
WATCH = 14  # 0 to 1: the eyes go to the act's target
AIM, EFFORT = 15, 16  # 0 to 1: the right hand goes there, and the back and knees help it to
HOLD = 17  # 0 to 1: the left hand takes the load's other side
ARMS = (18, 25)  # left and right, each with the next seven:
HAND = 0  # from the shoulder: out, up and forward, in arms
ELBOW, PALM, WRIST = 3, 4, 5  # the angles by which it swings out, turns down, and bends toward the palm
HUG = 6  # 0 to 1: the hand's place leans with the chest
CLEARANCE = 32  # the right hand makes room for the load: out, up and forward, keyed in its radii
LOAD_PLACE = 35  # the load's middle from that hand, likewise
FEET = (38, 40)  # left and right, from their places at rest: out and forward, in legs
TARGET = 42  # the act's, from the body's place, in world metres, times `AIM`
JOINT_TURN = 45  # the angles of a `TURN`
CONTROLS = 48

SAMPLES = 48  # spans into which each motion is cut
PEOPLE, GOATS = 0, 1  # each has its own keys
