"""All that is written and drawn over Zombie House's picture. `Hud` follows the ticks and lays out each frame.

What changes seldom is laid out once and remembered by the canvas. What moves, or comes in numbers, is drawn by kernels.
"""

from game.house.view.hud.hud import Hud

__all__ = ["Hud"]
