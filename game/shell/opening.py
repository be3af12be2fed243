"""Opens a file that is dropped on the window or chosen in the launcher, with whichever game it is for."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.errors import UserError
from engine.core.folders import settings_folder
from game.arcade.launch import game_of, read_game
from game.city.plan.areas.files import areas_folder
from game.crawl.dungeon_file import read_dungeon
from game.crawl.launch import CrawlSetup, crawl_game
from game.doom.launch import game_on
from game.doom.rules import Map
from game.house.launch import HouseSetup, house_game
from game.house.plan import read_map_rows
from game.lab.viewer import ViewerSetup, viewer_game
from game.shell.file_kinds import FileKind, kind_of
from game.shell.programme import Programme
from game.shell.replaying.session import Replay
from game.shell.replaying.transport import Transport
from game.shell.seeds import new_seed

if TYPE_CHECKING:
    from game.shell.session import Session


def programme_for(path: Path, session: "Session", in_doubt: FileKind = FileKind.HOUSE_MAP) -> Programme:
    """A recording is replayed, a model viewed, a game played, and all else read as a map. Raises `UserError`."""
    match kind_of(path, in_doubt):
        case FileKind.RECORDING:
            replay = Replay(path)
            return Programme(replay.game, Transport(replay), replay.make_run)
        case FileKind.AREA:
            raise UserError(
                "cannot be opened by itself", f"If it is an area, put its folder in {areas_folder()}", path
            )
        case FileKind.POOL:
            raise UserError(
                "is a pool of couriers", "Breed from it with `python -m game evolve --from`", path
            )
        case FileKind.SETTINGS:
            raise UserError(
                "cannot be opened by itself", f"If it holds settings, put it in {settings_folder()}", path
            )
        case FileKind.DEFINITION:
            game = game_of(read_game(path), new_seed())
        case FileKind.MODEL:
            game = viewer_game(ViewerSetup(str(path)))
        case FileKind.DOOM_MAP:
            game = game_on(Map.read(path), new_seed())
        case FileKind.CRAWL_MAP:
            game = crawl_game(CrawlSetup(read_dungeon(path).rows))
        case _:
            game = house_game(HouseSetup(new_seed(), map_rows=read_map_rows(path)))
    return Programme(game, session.entries[game.name].host(game, by_player=True))
