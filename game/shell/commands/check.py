"""`check`: say what kind of file this is and that it is sound, or what is wrong with it."""

import sys
from argparse import Namespace
from pathlib import Path

from game.city.plan.areas.files import areas_folder, folder_of
from game.shell.file_kinds import FileKind, kind_of


def run(arguments: Namespace) -> int:
    """A fault exits 2, with the message that using the file would give."""
    line, encoding = f"{arguments.file}: {_describe(arguments.file)}", sys.stdout.encoding
    print(line.encode(encoding, "backslashreplace").decode(encoding))  # names may be in any script
    return 0


def _describe(path: Path) -> str:
    """Only its own reader is imported, since all of them together take longer than any check."""
    match kind_of(path):
        case FileKind.AREA:
            return _describe_area(folder_of(path) or path)
        case FileKind.DEFINITION:
            from game.arcade.launch import read_game, try_levels

            try_levels(definition := read_game(path))
            types, levels = _count(len(definition.types) - 1, "type"), _count(len(definition.levels), "level")
            found = f"a game called {definition.title!r}, with {types} and {levels}"
            return "\n  ".join((found, *map(str, definition.warnings)))
        case FileKind.POOL:
            from game.city.breeding.pool import read_pool

            best = (champions := read_pool(path))[0]
            size = f"{len(best.genome.nodes)} nodes and {_count(len(best.genome.links), 'link')}"
            return f"a pool of {_count(len(champions), 'courier')}, whose best has {size}"
        case FileKind.SETTINGS:
            from game.shell.settings import read_settings

            read_settings(path)
            return "a player's settings"
        case FileKind.MODEL:
            from engine.assets import load_model

            model = load_model(path)
            triangles = sum(len(part.mesh.triangles) for part in model.parts)
            return "\n  ".join((f"a model of {triangles:,} triangles", *model.warnings))
        case FileKind.RECORDING:
            from game.shell.replaying.session import Replay

            (replay := Replay(path)).check()
            return f"a recording of {replay.game.title}, {replay.playback.length:,} ticks long"
        case FileKind.INPUT_SCRIPT:
            from engine.input.script import read_script

            return f"an input script of {sum(map(len, read_script(path).values())):,} events"
        case FileKind.DOOM_MAP:
            from game.doom.rules.map import GOLD, Map

            doom = Map.read(path)
            columns, rows = doom.size
            gold = f"{doom.tiles.count(GOLD):,} gold, of which {doom.gold_needed:,} must be gathered"
            return (
                f"a Dungeon of Doom map of {columns:,} by {rows:,} tiles, called {doom.name!r}, with {gold}"
            )
        case FileKind.CRAWL_MAP:
            from game.crawl.dungeon_file import read_dungeon

            crawl = read_dungeon(path)
            rows, columns = crawl.walls.shape
            counts = {"light": crawl.lights, "crate": crawl.crates, "treasure": crawl.treasures}
            things = ", ".join(_count(len(places), noun) for noun, places in counts.items())
            return f"a Hilly Dungeon of {columns} by {rows} cells, with {things}"
        case FileKind.HOUSE_MAP:
            from game.house.plan import read_map

            plan = read_map(path)
            rows, columns = plan.tiles.shape
            return f"a house of {columns} by {rows} tiles, with {_count(len(plan.zombies), 'zombie')}"


def _describe_area(folder: Path) -> str:
    from game.city.plan.areas.finding import SHIPPED
    from game.city.plan.areas.reading import read_area

    area = read_area(folder)
    rows, columns = area.cells.shape
    found = f"an area of {columns} by {rows} tiles, called {area.title!r}, beyond the {area.gate} gate"
    is_installed = folder.resolve().parent in (areas_folder().resolve(), SHIPPED)
    return found if is_installed else f"{found}\n  To play it, put its folder in {areas_folder()}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
