"""Lets the mouse press the panel's buttons, and point on the board at the way to go."""

from dataclasses import replace
from typing import cast

import numpy as np

from engine.app.attendant import Attendant
from engine.input.events import DeviceEvent, Pointer, Press
from engine.scene.overlay import joined
from engine.scene.scene import Camera, Scene, Viewport
from engine.ui.canvas import Canvas
from engine.ui.menus.layouts import contains
from game.doom.choices import WAYS, Order
from game.doom.simulation import DoomSimulation
from game.doom.view import panel


class Pointing(Attendant):
    """A click presses the same button as a key does, so a recording holds it. The one that it would press is lit."""

    def __init__(self) -> None:
        self._pointer: tuple[float, float] | None = None  # in pixels
        self._camera: Camera | None = None
        self._is_shown = self._is_in_use = False

    def handle(self, event: DeviceEvent) -> bool:
        """Takes only clicks."""
        match event:
            case Pointer(x, y):
                self._pointer, self._is_in_use = (x, y), True
            case Press("mouse_left", True):
                self._is_in_use = True
                if order := self._order_pointed_at(Canvas(self.showing.screen.size)):
                    self.showing.controls.tap(order.action)
                return True
            case Press(_, True):
                self._is_in_use = False
        return False

    def viewport(self, viewport: Viewport) -> Viewport:
        """Without a HUD there is nothing to point at."""
        self._is_shown = viewport.hud
        return viewport

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """Light the button."""
        self._camera, canvas = scene.camera, Canvas(size)
        if not (self._is_in_use and (order := self._order_pointed_at(canvas))):
            return scene
        panel.light_button(canvas, order, 0.2)
        return replace(scene, overlay=joined(scene.overlay, canvas.overlay()))

    def _order_pointed_at(self, canvas: Canvas) -> Order | None:
        simulation = cast(DoomSimulation, self.showing.run.simulation)
        if not (self._pointer and self._camera and self._is_shown) or simulation.finished:
            return None
        x, y = self._pointer[0] / canvas.scale, self._pointer[1] / canvas.scale
        if contains(canvas.flipped((0, 0, panel.WIDTH, canvas.height)), x, y):
            return next(
                (order for order, box in panel.button_boxes(canvas).items() if contains(box, x, y)), None
            )
        player = np.add(simulation.map.tile(simulation.logic.player), 0.5)
        offset = _on_floor(self._camera, 2 * x / canvas.width - 1, 1 - 2 * y / canvas.height) - player
        return Order.PICKUP if np.abs(offset).max() < 0.5 else max(WAYS, key=lambda way: offset @ WAYS[way])


def _on_floor(camera: Camera, right: float, up: float) -> np.ndarray:
    """The (x, z) of the floor that shows at a point of the picture, which runs from -1 to 1 each way."""
    far = np.linalg.solve(camera.world_to_clip.astype(float), (right, up, 1, 1))
    ray = far[:3] / far[3] - camera.eye
    return np.asarray(camera.eye - ray * camera.eye[1] / ray[1])[::2]
