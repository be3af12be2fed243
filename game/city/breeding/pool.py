"""A pool: the best few genomes, as JSON. It is the same in a file, on its way to a client, and between servers."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from engine.core.errors import UserError
from engine.core.files import read_lines
from game.city.breeding.genome import Genome

VERSION, POOL_KIND = 1, "courier pool"
POOL_SIZE, LARGEST_POOL = 6, 2**16  # genomes, and bytes
MOST_GENERATIONS = 100_000
SHIPPED = Path(__file__).with_name("couriers.pool")

Score = Annotated[float, Meta(ge=-100, le=100)]
Stored = TypeVar("Stored", bound="Head")


class Head(msgspec.Struct, frozen=True):
    """How each of the breeder's files begins. Names that a reader does not know are ignored."""

    kind: str
    version: int


class Champion(msgspec.Struct, frozen=True, order=True):
    """The better is the greater."""

    score: Score  # its mean points on the choosing courses, which are the same for everybody
    generation: Annotated[int, Meta(ge=1, le=MOST_GENERATIONS)]
    genome: Genome


Champions = Annotated[tuple[Champion, ...], Meta(min_length=1, max_length=POOL_SIZE)]


class Pool(Head, frozen=True, omit_defaults=True):
    """Its champions are in any order."""

    champions: Champions
    alone: bool = False  # a player's own runs without the shipped couriers, even if those are better
    wary: bool = False  # they run from danger. It is so of every pool in play, but not of all in recordings


def best_of(champions: Iterable[Champion]) -> tuple[Champion, ...]:
    """As many different genomes as a pool holds, the best first."""
    by_genome = {champion.genome: champion for champion in sorted(champions)}
    return tuple(sorted(by_genome.values(), reverse=True)[:POOL_SIZE])


def packed(champions: Iterable[Champion], alone: bool = False) -> bytes:
    """The pool of the best of them."""
    return msgspec.json.encode(Pool(POOL_KIND, VERSION, best_of(champions), alone, wary=True)) + b"\n"


def pool_in(data: bytes) -> Pool:
    """Raises `ValueError` unless all of it is sound."""
    if len(data) > LARGEST_POOL:
        raise ValueError(f"It is larger than the limit of {LARGEST_POOL:,} bytes")
    return _decoded(data, POOL_KIND, Pool)


def unpacked(pool: bytes) -> tuple[Champion, ...]:
    """Its champions, the best first. Raises `ValueError` in the same way."""
    return best_of(pool_in(pool).champions)


def merged(ours: bytes, theirs: bytes) -> bytes:
    """The best of both, whatever the order and however often they are merged. `theirs` is ignored if unsound."""
    champions = unpacked(ours)
    with contextlib.suppress(ValueError):
        champions += unpacked(theirs)
    return packed(champions)


def read_pool(path: Path) -> tuple[Champion, ...]:
    """Its champions, the best first. Raises `UserError`."""
    return best_of(stored_pool(path).champions)


def stored_pool(path: Path) -> Pool:
    """Raises `UserError`."""
    return read_stored(path, LARGEST_POOL, POOL_KIND, Pool, "Breed another with `python -m game evolve`")


def read_stored(path: Path, limit: int, kind: str, form: type[Stored], cure: str) -> Stored:
    """One of the breeder's files, of at most `limit` bytes. Raises `UserError`."""
    try:
        return _decoded("\n".join(read_lines(path, limit)).encode(), kind, form)
    except ValueError as fault:
        raise UserError(f"is not a {kind} that can be used. {fault}", cure, path) from None


def _decoded(data: bytes, kind: str, form: type[Stored]) -> Stored:
    try:
        head = msgspec.json.decode(data, type=Head)
        if head.kind != kind:
            raise ValueError("It is another kind of file")
        if head.version != VERSION:
            raise ValueError(f"It is of version {head.version}, and this release reads version {VERSION}")
        return msgspec.json.decode(data, type=form)
    except (msgspec.DecodeError, RecursionError) as fault:
        raise ValueError(str(fault)) from None
