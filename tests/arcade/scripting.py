"""Turns a bot's play into an input script. `python -m tests.arcade.scripting` rewrites each game's `demo.txt`."""

import functools
import itertools

from engine.rules.definition import read_definition
from engine.rules.play import Play
from game.arcade.guarded import DEMO_SEED
from game.arcade.shelf import SHIPPED
from tests.rules.bots import WINNERS

NAMES = ("blocks", "bricks", "chomp", "crates", "invaders")
DEMONSTRATED = dict.fromkeys(NAMES, 1) | {"crates": 3}  # levels
LONGEST = 60 * 240  # ticks


@functools.cache
def shipped(name):
    return read_definition(SHIPPED / name / f"{name}.xml")


def like_a_person(name, play, ticks=None):
    """The game's bot, slowed: it looks and changes its keys only every so many ticks."""
    ticks = ticks or {"blocks": 7, "bricks": 3, "invaders": 3}.get(name, 1)
    for look, keys in enumerate(WINNERS[name](play)):
        if name in ("bricks", "invaders"):
            keys = [key for key in keys if key != "space"] + ["space"] * (look % 20 > 0)
        if name == "crates" and keys:
            yield from [[]] * 6
        yield from [keys, *[[] if name == "blocks" else keys] * (ticks - 1)]


def played(play, keys, until=lambda play: play.status != "playing", most=LONGEST):
    """Play on, and return the lines of a script that does the same."""
    lines, held = [], set()
    for tick, wanted in enumerate(itertools.islice(keys, most)):
        lines += [f"{tick} up {key}" for key in sorted(held - set(wanted))]
        lines += [f"{tick} down {key}" for key in sorted(set(wanted) - held)]
        play.hold(*(held := set(wanted)))
        if until(play):
            break
    return [*lines, *(f"{tick + 1} up {key}" for key in sorted(held | {"space"}))]


def level_after_level(name, play):
    while True:
        level = play.level
        yield from itertools.takewhile(lambda _, level=level: play.level == level, like_a_person(name, play))


def write_demonstration(name):
    play, last = Play(shipped(name), DEMO_SEED), DEMONSTRATED[name]
    script = played(
        play, level_after_level(name, play), lambda play: (play.level, play.status) == (last, "won")
    )
    heading = f"# Wins level {last} with --seed {DEMO_SEED}. The launcher plays it behind its menu."
    (SHIPPED / name / "demo.txt").write_text(
        "\n".join([heading, *script, ""]), encoding="utf-8", newline="\n"
    )
    print(name, play.status, script[-1].split()[0], "ticks")


if __name__ == "__main__":
    for game in NAMES:
        write_demonstration(game)
