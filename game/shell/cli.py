"""Reads the command line, runs the command, and turns a user's mistake into one message."""

import argparse
import gc
import importlib
from pathlib import Path
from typing import NoReturn

from engine.core.errors import UserError
from engine.core.process import status_of
from engine.scene.study import PASSES, Reading
from game.city import choices as city_choices
from game.doom.choices import BOTS
from game.house.campaign import DIFFICULTIES
from game.lab.choices import LAYERS, PAGES, SPECIMENS
from game.shell.arguments import (
    LARGEST_WHOLE,
    add_run_options,
    add_screen_options,
    address,
    hour,
    minutes,
    seconds,
    whole_number,
)
from game.shell.commands import balance


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message, f"See {self.prog} --help")


def build_parser() -> argparse.ArgumentParser:
    """Every command. Each is `run(arguments)` in the module of its name in `game.shell.commands`."""
    parser = _Parser(prog="python -m game", description="Afterimage. With no command, it opens the launcher.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    add_screen_options(commands.add_parser("launcher", help="choose a game from a menu", allow_abbrev=False))

    house = commands.add_parser("house", help="play Zombie House")
    house.add_argument("--level", type=int, default=1, metavar="N", help="the level to start on")
    house.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    house.add_argument("--map", type=Path, metavar="FILE", help="a house of your own")
    house.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting")
    house.add_argument(
        "--plans", type=whole_number(1), metavar="N", help="print the houses of N seeds and exit"
    )
    house.add_argument("--bot", action="store_true", help="watch a bot play")
    add_run_options(house)

    doom = commands.add_parser("doom", help="play Dungeon of Doom")
    doom.add_argument("file", type=Path, nargs="?", metavar="FILE", help="a map of your own")
    doom.add_argument("--text", action="store_true", help="read commands from standard input, with no window")
    doom.add_argument("--bot", type=str.lower, choices=BOTS, default=BOTS[0], help="default: hunter")
    add_run_options(doom)

    crawl = commands.add_parser("crawl", help="walk through a Hilly Dungeon")
    crawl.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="default: dungeon.dat, or a shipped one"
    )
    crawl.add_argument("--step", action="store_true", help="move by whole cells and quarter turns")
    for thing in ("crate", "treasure"):
        crawl.add_argument(f"--{thing}", type=Path, metavar="MODEL", help=f"a {thing} of your own")
    add_run_options(crawl)

    city = commands.add_parser("city", help="wander the Walled City")
    city.add_argument("--hour", type=hour, metavar="H", help="the time of day, such as 18.5 or 18:30")
    city.add_argument("--afresh", action="store_true", help="put the saved city aside, and begin anew")
    sizes = whole_number(city_choices.SMALLEST, city_choices.LARGEST)
    city.add_argument(
        "--sectors", type=sizes, default=city_choices.USUAL_SIZE, metavar="N", help="across the city"
    )
    city.add_argument("--bot", action="store_true", help="watch a bot run through it")
    city.add_argument("--join", nargs="+", metavar="CODE", help="play on the server of this join code")
    city.add_argument("--name", help="what the others there call you")
    city.add_argument(
        "--bots", type=whole_number(1, 500), metavar="N", help="send N light bots there, with no window"
    )
    add_run_options(city)

    serve = commands.add_parser("serve", help="run the Walled City for others to join")
    add = serve.add_argument
    add(
        "--listen", type=address, default="127.0.0.1", metavar="HOST:PORT", help="default: this computer only"
    )
    add("--address", type=address, metavar="HOST:PORT", help="where friends reach it, if that is elsewhere")
    add("--renew", action="store_true", help="make a new join code, and refuse the old one")
    add("--players", type=whole_number(1, 500), default=96, metavar="N", help="the most at once; default 96")
    add("--seed", type=whole_number(-LARGEST_WHOLE), default=city_choices.USUAL_SEED, metavar="N")
    add("--sectors", type=sizes, default=city_choices.USUAL_SIZE, metavar="N", help="across the city")
    add("--hour", type=hour, metavar="H", help="the time of day, such as 18.5 or 18:30")
    add("--nats", metavar="URL", help="share the city with the other servers on this NATS server")
    add("--attended", action="store_true", help="stop when standard input closes")

    add = commands.add_parser("evolve", help="breed the city's courier bots").add_argument
    add("--minutes", type=minutes, metavar="M", help="stop after this long; default 10")
    add(
        "--generations", type=whole_number(1, 100_000), metavar="N", help="stop when there have been N in all"
    )
    add("--seed", type=whole_number(-LARGEST_WHOLE), metavar="N", help="of a new run; default 1")
    add("--population", type=whole_number(8, 512), metavar="N", help="of a new run; default 96")
    add(
        "--from",
        dest="founders",
        type=Path,
        nargs="*",
        metavar="POOL",
        help="begin with these pools' genomes; with none named, those of servers and the shipped one",
    )
    add("--afresh", action="store_true", help="put the last run aside, and begin anew")
    add("--alone", action="store_true", help="have the city use yours even if the shipped ones are better")

    play = commands.add_parser("play", help="play a game that is written in XML")
    play.add_argument("game", nargs="?", metavar="NAME|FILE.xml")
    play.add_argument("--list", action="store_true", help="print the games' names and exit")
    play.add_argument("--level", type=whole_number(1), default=1, metavar="N", help="the level to start on")
    add_run_options(play)

    balance.add_arguments(
        commands.add_parser("balance", help="let bots play Zombie House, and print how they fare")
    )

    replay = commands.add_parser("replay", help="play a recording")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--verify", action="store_true", help="with no window; exit 1 if any tick differs")
    replay.add_argument("--video", type=Path, metavar="FILE", help="write a film: .mp4, .mov, .mkv or .webm")
    add_run_options(replay, recorded=True)

    view = commands.add_parser("view", help="look at a model")
    view.add_argument("model", type=Path, metavar="MODEL")
    view.add_argument("--info", action="store_true", help="print its counts and size as JSON and exit")
    view.add_argument("--time", type=seconds, metavar="S", help="hold the pose at this time")
    view.add_argument("--count", type=whole_number(1), default=1, metavar="N", help="copies to show")
    for layer in LAYERS:
        view.add_argument(f"--{layer}", action="store_true", help=f"draw its {layer} over it")
    view.add_argument("--joint", metavar="NAME", help="show the weights of this joint alone")
    add_run_options(view)

    lab = commands.add_parser("lab", help="take a frame apart, and compare four ways of shading")
    lab.add_argument("--page", type=str.lower, choices=PAGES, help="default: frame")
    lab.add_argument("--pass", type=str.lower, choices=PASSES, default=PASSES[-1], help="the last to run")
    targets = [target.value for target in Reading]
    lab.add_argument("--target", type=str.lower, choices=targets, default=targets[0], help="what to show")
    lab.add_argument("--shape", type=str.lower, choices=SPECIMENS, help="what the shading page lights")
    add_run_options(lab)

    check = commands.add_parser(
        "check", help="validate a map, area, game, model, pool, input script or recording"
    )
    check.add_argument("file", type=Path, metavar="FILE")

    commands.add_parser(
        "doctor", help="report on display, OpenGL, sound, gamepads, saves and the kernel cache"
    )
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    """With no command it is the launcher, or Zombie House if an option is one that only a game takes."""
    parser = build_parser()
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        for_a_game = parser.parse_known_args(["launcher", *words])[1]
        words = ["house" if for_a_game else "launcher", *words]
    return parser.parse_args(words)


def _run(arguments: argparse.Namespace) -> int:
    return importlib.import_module(f"game.shell.commands.{arguments.command}").run(arguments)


def main(words: list[str]) -> int:
    """Run a command line, and return the exit status."""
    gc.set_threshold(20_000)  # at the usual 700, a tenth of start-up goes on collecting among numba's objects
    try:
        return status_of(lambda: _run(_parse(words)))
    except Exception as error:
        from engine.app import crash

        return crash.report(error, words)
