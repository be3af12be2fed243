"""`python -m game.forge [GROUP [NAME …]]` rebuilds the committed models, textures and sounds."""

import argparse
import importlib

GROUPS = (
    "characters",
    "people",
    "surfaces",
    "furniture",
    "city",
    "sky",
    "sounds",
    "voices",
    "well",
    "icon",
    "backdrop",
    "film",
)


def main() -> None:
    """Run `build(names)` in the chosen group's package, or in all of them."""
    parser = argparse.ArgumentParser(prog="python -m game.forge", description="Rebuild the game's assets.")
    parser.add_argument("group", nargs="?", choices=GROUPS, help="default: all of them")
    parser.add_argument("names", nargs="*", help="recipes within the group; default: all of them")
    arguments = parser.parse_args()
    for group in [arguments.group] if arguments.group else GROUPS:
        importlib.import_module(f"game.forge.{group}").build(arguments.names)


if __name__ == "__main__":
    main()
