"""`city`: wander the Walled City."""

from argparse import Namespace

from engine.core.errors import UserError
from engine.sectors.shelf import refuse_if_in_use
from game.city.choices import USUAL_SEED
from game.city.launch import CitySetup, city_game, put_save_aside, save_path, saved_city_game
from game.shell.running import play


def run(arguments: Namespace) -> int:
    """Only a player's run in a window, with no set end, reads or writes the save."""
    if arguments.join:
        from game.shell.commands.join import join

        return join(arguments)
    if arguments.name or arguments.bots:
        raise UserError("--name and --bots are for a server's city", "Add --join CODE")
    seed = USUAL_SEED if arguments.seed is None else arguments.seed
    setup = CitySetup(seed, arguments.sectors, arguments.hour)
    is_fixed = arguments.headless or arguments.ticks is not None
    if arguments.bot:
        from game.city.walker import sightseer

        return play(city_game(setup, patient=is_fixed), arguments, lambda city: sightseer(city.client))
    if is_fixed:
        return play(city_game(setup), arguments)
    if arguments.afresh:
        put_save_aside(setup)
    refuse_if_in_use(save_path(setup))  # before a window opens
    return play(saved_city_game(setup, patient=arguments.input is not None), arguments)
