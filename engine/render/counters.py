"""What the frame being drawn has asked of the GPU."""

from dataclasses import dataclass


@dataclass
class Counters:
    """The renderer zeroes them as each frame begins."""

    draws: int = 0
    triangles: int = 0
    uploaded_bytes: int = 0


counters = Counters()
