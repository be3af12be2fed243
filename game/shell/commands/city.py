"""`city`: wander the Walled City."""

from argparse import Namespace

from game.city.choices import USUAL_SEED
from game.city.launch import CitySetup, city_game, put_save_aside, saved_city_game
from game.shell.running import play


def run(arguments: Namespace) -> int:
    """Only a run in a window, with no set end, reads or writes the save."""
    setup = CitySetup(
        USUAL_SEED if arguments.seed is None else arguments.seed, arguments.sectors, arguments.hour
    )
    if arguments.headless or arguments.ticks is not None:
        return play(city_game(setup), arguments)
    if arguments.afresh:
        put_save_aside(setup)
    return play(saved_city_game(setup, patient=arguments.input is not None), arguments)
