"""The city's systems, in the order in which each tick runs them."""

from game.city.breeding.couriers import Couriers
from game.city.rules.doorways import Doorways
from game.city.rules.folk.system import Folk
from game.city.rules.masonry.system import Masonry
from game.city.rules.system import System
from game.city.rules.things.system import Things

SYSTEMS: tuple[type[System], ...] = (
    Doorways,
    Folk,
    Couriers,
    Things,
    Masonry,
)
