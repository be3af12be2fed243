"""Small definitions for tests."""

from pathlib import Path

from engine.core.files import SOURCE_ROOT
from engine.rules.definition import parse_definition, read_definition
from engine.rules.host import Host
from engine.rules.play import Play

GAMES = ("bricks", "chomp", "invaders", "blocks", "crates")


def shipped(name):
    return read_definition(SOURCE_ROOT / "game" / "arcade" / "games" / name / f"{name}.xml")


def defined(body, path=Path("test.xml")):
    """The body starts on line 1."""
    return parse_definition(f'<game version="1">{body}</game>'.encode(), path)


def played(body, rows="", seed=1):
    return Play(defined(f"{body}<level>\n{rows}\n</level>"), seed)


def hosted(body, seed=1):
    return Host(defined(body), seed)


def values(host, kind, name):
    return host.read(host.ids(kind), name).tolist()


def places(host, kind):
    return list(zip(values(host, kind, "x"), values(host, kind, "y"), strict=True))
