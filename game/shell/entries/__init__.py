"""Each game as the launcher offers it. Adding a game is one `Entry`, listed here."""

from typing import TYPE_CHECKING

from game.shell.entries.city import CityEntry
from game.shell.entries.dungeons.crawl import CrawlEntry
from game.shell.entries.dungeons.doom import DoomEntry
from game.shell.entries.entry import Entry
from game.shell.entries.guest import GuestEntry
from game.shell.entries.house.entry import HouseEntry
from game.shell.entries.lab import LabEntry
from game.shell.entries.viewer import ViewerEntry
from game.shell.entries.well.entry import WellEntry
from game.shell.games import GUESTS

if TYPE_CHECKING:
    from game.shell.session import Session


def make_entries(session: "Session") -> dict[str, Entry]:
    """By name, in the drop-down's order."""
    guests = (GuestEntry(session, title) for title in GUESTS)
    entries = (
        *guests,
        HouseEntry(session),
        CrawlEntry(session),
        DoomEntry(session),
        CityEntry(session),
        WellEntry(session),
        ViewerEntry(session),
        LabEntry(session),
    )
    return {entry.name: entry for entry in entries}
