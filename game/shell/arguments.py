"""The options that every command which runs a game takes, and the kinds of value that options have."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path

from engine.net.codes import is_host
from engine.render.quality import PRESETS
from engine.ui.audience import LANGUAGES

LARGEST_SIDE = 8192  # pixels
LARGEST_WHOLE = 2**63 - 1


def add_run_options(parser: argparse.ArgumentParser, recorded: bool = False) -> None:
    """Add them. A run that is `recorded` already has its seed and input."""
    group = parser.add_argument_group("options of every game")
    add = group.add_argument
    parser.set_defaults(video=None)
    if recorded:
        parser.set_defaults(input=None)
    else:
        add(
            "--seed",
            type=whole_number(-LARGEST_WHOLE),
            metavar="N",
            help="the same seed and input give the same run",
        )
        add("--input", type=Path, metavar="FILE", help="scripted keys and mouse")
    add(
        "--ticks",
        type=whole_number(0),
        metavar="N",
        help="run N ticks of 1/60 s, or to the exit, with no pause",
    )
    add("--headless", action="store_true", help="no window, sound device or pacing")
    add("--uncapped", action="store_true", help="in a window: one tick a frame, as fast as they come")
    add("--trace", type=Path, metavar="FILE", help="write the state as JSON Lines; - is standard output")
    add("--screenshot", type=_picture_path, metavar="FILE.png", help="write the last frame")
    add(
        "--wav", type=Path, metavar="FILE", help="write what the player would hear, without music or ambience"
    )
    add("--record", type=Path, metavar="FILE", help="write a recording for replay")
    add_screen_options(group)


def add_screen_options(parser: argparse._ActionsContainer) -> None:
    """Add the options that the launcher takes too. They hold for one run, over the player's settings."""
    add = parser.add_argument
    add("--size", type=picture_size, metavar="WxH", help="the picture's size; default 1280x720")
    add("--quality", type=str.lower, choices=PRESETS, help="default: chosen for this computer")
    add("--language", type=str.lower, choices=LANGUAGES, help="of the text on the screen")
    add("--captions", action="store_true", help="show what can be heard, and from where")


def whole_number(least: int, most: int = LARGEST_WHOLE) -> Callable[[str], int]:
    """An option's type, with both ends included."""

    def parse(text: str) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,20}", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least:,} to {most:,}")
        return int(text)

    return parse


def seconds(text: str) -> float:
    """An option's type: a time that is not negative."""
    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time of 0 seconds or more")
    return float(text)


def minutes(text: str) -> float:
    """An option's type: a time that is more than none."""
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time of more than 0 minutes")
    return float(text)


def hour(text: str) -> float:
    """An option's type: a time of day, in hours or as hours and minutes."""
    match = re.fullmatch(r"([0-9]{1,2})(?::([0-5][0-9])|[.,]([0-9]{0,20}))?", text)
    hours = float(f"{match[1]}.{match[3] or 0}") + int(match[2] or 0) / 60 if match else math.inf
    if hours > 24:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time of day from 0 to 24, such as 18.5 or 18:30")
    return hours


def address(text: str) -> tuple[str, int | None]:
    """An option's type: a host, with or without a port. An IPv6 number goes in brackets."""
    match = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|([^:]+))(?::([0-9]{1,5}))?", text.strip())
    if (
        not match
        or not is_host(host := match[1] or match[2])
        or host.isdigit()
        or int(match[3] or 0) >= 2**16
    ):
        raise argparse.ArgumentTypeError(f"{text!r} is not an address such as 0.0.0.0:24000 or [::1]:24000")
    return host, int(match[3]) if match[3] else None


def picture_size(text: str) -> tuple[int, int]:
    """An option's type: a width and a height in pixels."""
    match = re.fullmatch(r"([0-9]{1,5})[xX\N{MULTIPLICATION SIGN}]([0-9]{1,5})", text)
    if not match or not all(1 <= int(side) <= LARGEST_SIDE for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a size such as 1280x720, of 1 to {LARGEST_SIDE} a side"
        )
    return int(match[1]), int(match[2])


def _picture_path(text: str) -> Path:
    if not text.lower().endswith((".png", ".jpg", ".jpeg")):
        raise argparse.ArgumentTypeError(f"{text!r} does not end in .png or .jpg")
    return Path(text)
