"""What the first server on a NATS settles for all that follow: the city, its hour and its key."""

import zlib
from typing import TYPE_CHECKING

import msgspec

from engine.core.errors import UserError
from engine.net.cluster.bus import Bus, BusError
from engine.net.credentials import Credentials
from game.city.rules.atlas import FIRST_HOUR
from game.city.rules.tables import PERSON, THING
from game.city.together.charter import checksum_of, plan_from, write_charter

if TYPE_CHECKING:
    from game.city.launch import CitySetup

VERSION = 1
BUCKET, KEY = "afterimage", "world"
TRIES = 3  # another server may be founding it at the same moment
_ANOTHER = "or give it a NATS of its own"


class Founding(msgspec.Struct):
    """A later release may add fields, with defaults."""

    version: int
    seed: int
    size: int
    first_hour: float
    key: bytes  # the seed of the servers' credentials
    charter: bytes  # with the founder's areas
    build: int  # a checksum of the city as built, and of the tables that servers show one another


def found(bus: Bus, setup: "CitySetup", credentials: Credentials, renew: bool = False) -> Founding:
    """The one in the store, which is made if there is none. It waits. Raises `UserError` if it is another city's.

    To `renew` it is to replace its key with that of `credentials`.
    """
    charter = write_charter(setup.seed, setup.size)
    hour = FIRST_HOUR if setup.hour is None else setup.hour
    ours = Founding(VERSION, setup.seed, setup.size, hour, credentials.seed, charter, _build(charter))
    for _ in range(TRIES):
        try:
            stored, revision = bus.read(KEY).result()
            founding = _checked(stored, setup) if revision else ours
            if renew or not revision:
                founding.key = credentials.seed
                bus.write(KEY, msgspec.msgpack.encode(founding), revision).result()
        except BusError as fault:
            cause = fault
        else:
            return founding
    raise UserError(f"NATS cannot keep the world ({cause})", "Check that it is running, and has room")


def _checked(stored: bytes, setup: "CitySetup") -> Founding:
    try:
        theirs = msgspec.msgpack.decode(stored, type=Founding)
    except (msgspec.DecodeError, UnicodeError):
        theirs = None
    if theirs is None or theirs.version > VERSION or theirs.build != _build(theirs.charter):
        raise UserError("The world on that NATS is of another version", f"Use the same version, {_ANOTHER}")
    if (theirs.seed, theirs.size) != (setup.seed, setup.size):
        cure = f"Serve it with --seed {theirs.seed} --sectors {theirs.size}, {_ANOTHER}"
        raise UserError("The world on that NATS has another seed or size", cure)
    return theirs


def _build(charter: bytes) -> int:
    return zlib.crc32(f"{checksum_of(plan_from(charter))} {PERSON.descr} {THING.descr}".encode())
