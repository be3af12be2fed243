"""What moves only for the eye: doves over the roofs, and donkey carts on the road beyond the wall."""

from functools import partial

import numpy as np

from game.city.view.townscape.kit import CART_POSES
from game.common import shapes
from game.forge.city.yard import Yard, named
from game.forge.furniture.atlas import Finish

COAT, MUZZLE, MANE = (Finish("plain", colour) for colour in ("#8c8074", "#e0d8c8", "#403830"))
BOARDS, SKIN = Finish("plain", "#84603c"), Finish("plain", "#b88860")
SPOKES = 6


def dove(shop: Yard) -> None:
    """About its middle, with its wings right up. Squashing it upside down beats them."""
    for _ in shop.both_sides():
        for shade, corners in (
            (1.0, ((0, 0, 0.2), (0.035, 0, 0.05), (0.06, 0, -0.2), (0, 0, -0.22))),
            ((1, 1, 0.55, 0.9), ((0.02, 0, 0.11), (0.17, 0.13, 0.13), (0.36, 0.24, -0.07), (0.02, 0, -0.05))),
        ):
            for way in (1, -1):
                shop.face(Finish("plain"), corners[::way], np.broadcast_to(shade, 4)[::way])


def _ball(
    shop: Yard, finish: Finish, radii: tuple[float, float, float], at: tuple[float, float, float]
) -> None:
    shop.add(finish, shapes.superellipsoid(np.array(radii), 0.85, 6), at)


def _donkey(shop: Yard, phase: float) -> None:
    _ball(shop, COAT, (0.25, 0.27, 0.56), (0, 0.88, 0))
    nod = 0.03 * np.sin(2 * phase)
    shop.rod(COAT, ((0, 0.9, 0.35), (0, 1.27 + nod, 0.76)), (0.2, 0.11), 5)
    shop.rod(MANE, ((0, 1.14, 0.3), (0, 1.39 + nod, 0.72)), 0.035, 3)
    with shop.moved((0, 1.2 + nod, 0.88), pitch=40):
        _ball(shop, COAT, (0.1, 0.12, 0.24), (0, 0, 0))
        _ball(shop, MUZZLE, (0.075, 0.08, 0.1), (0, -0.01, 0.2))
    for side in (-1, 1):
        ear = np.linspace((0.06 * side, 1.36 + nod, 0.76), (0.14 * side, 1.66 + nod, 0.7), 3)
        shop.rod(COAT, ear, (0.025, 0.045, 0.005), 3)
        for z, lag in (
            (0.36, 0.0),
            (-0.4, 1.5),
        ):  # a walk: each foot falls a quarter of a stride after the last
            turn, x = phase + np.pi * (lag + side / 2), 0.14 * side
            swing, lift = 0.24 * np.sin(turn), 0.12 * max(np.cos(turn), 0)
            leg = ((x, 0.85, z), (x, 0.42 + lift / 2, z + swing / 2 + lift), (x, lift, z + swing))
            shop.rod(COAT, leg, (0.11, 0.05, 0.04))
    shop.rod(MANE, ((0, 1.0, -0.54), (0, 0.5, -0.66)), (0.02, 0.04), 3)


def donkey_cart(shop: Yard, pose: int) -> None:
    """With its driver and a load, that far through a stride, in which its wheels turn by two spokes."""
    if shop.fine:
        with shop.moved((0, 0, 1.5)):
            _donkey(shop, 2 * np.pi * pose / CART_POSES)
        shop.box(Finish("plain", "#48888c"), (1.1, 0.36, 1.7), (0, 0.68, -0.4), bevel=0)
        for z, tint in ((-0.95, "#c8b48c"), (-0.5, "#d88830")):
            _ball(shop, Finish("plain", tint), (0.5, 0.3, 0.28), (0, 1.16, z))
        shop.lathe(
            Finish("plain", "#e8e0cc"), ((0.3, 1.04), (0.2, 1.3), (0.22, 1.58), (0, 1.68)), 6, (0, 0, 0.15)
        )
        _ball(shop, SKIN, (0.1, 0.12, 0.11), (0, 1.76, 0.18))
        _ball(shop, Finish("plain", "#b84434"), (0.13, 0.08, 0.14), (0, 1.86, 0.16))
        for side in (-1, 1):
            shop.rod(BOARDS, ((0.45 * side, 0.72, 0.4), (0.29 * side, 0.92, 1.9)), 0.035, 3)
            shop.rod(MANE, ((0.15 * side, 1.35, 0.35), (0.1 * side, 1.15, 2.45)), 0.012, 3)
            with shop.moved((0.64 * side, 0.58, -0.4), yaw=90, roll=720 / SPOKES * pose / CART_POSES):
                shop.rod(BOARDS, shapes.hoop(0.54, 2 * SPOKES), 0.05, 3)
                for x, y, _ in shapes.hoop(0.54, SPOKES)[: SPOKES // 2]:
                    shop.rod(BOARDS, ((-x, -y, 0), (x, y, 0)), 0.03, 3)


RECIPES = named(dove) | {f"donkey_cart_{pose}": partial(donkey_cart, pose=pose) for pose in range(CART_POSES)}
