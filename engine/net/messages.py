"""What must arrive: MessagePack arrays, each beginning with its kind."""

from typing import Annotated, Any

import msgspec

from engine.net.codes import is_host
from engine.net.link import LARGEST_FROM_CLIENT, LARGEST_MESSAGE, ProtocolError

PROTOCOL = 1

_Coordinate = Annotated[int, msgspec.Meta(ge=-(2**15), lt=2**15)]
_Key = tuple[_Coordinate, _Coordinate]
_Name = Annotated[str, msgspec.Meta(min_length=1, max_length=32)]
_Text = Annotated[str, msgspec.Meta(max_length=1000)]
_Id = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
Port = Annotated[int, msgspec.Meta(gt=0, lt=2**16)]


class Message(msgspec.Struct, tag=True, array_like=True):
    """Any of those below."""


class Hello(Message):
    """A client's first. Later versions may only add fields at its end, so that each can tell the others apart."""

    protocol: int
    name: _Name
    token: Annotated[bytes, msgspec.Meta(max_length=32)] = b""  # the client's proof that the name is its own
    lasting: bool = False  # whether the name is to be kept for it, and its player saved
    world: int = 0  # a checksum of the world as the client has built it
    seated: Annotated[list[bytes], msgspec.Meta(max_length=8)] = []  # the ids that it still shows, by table


class Enquiry(Message):
    """In place of that: it asks only for a `Parcel` that describes the world."""

    hello: Hello


class Say(Message):
    """A line of chat."""

    text: _Text


class Welcome(Message):
    """The answer, once the player is in the world."""

    setup: dict[str, Any]  # what the game needs to build the same sectors


class Near(Message):
    """The sectors that the client is shown from now on, nearest first."""

    keys: Annotated[list[_Key], msgspec.Meta(max_length=256)]


class Note(Message):
    """Something about a near sector that seldom changes. Empty `data` takes it back."""

    key: _Key
    name: _Name
    data: bytes


class Happened(Message):
    """The events that have reached the player since the last snapshot."""

    events: bytes  # records of the game's own type


class Said(Message):
    """The same, on its way down."""

    name: _Name
    text: _Text


class Present(Message):
    """Players who have come, with their ids in the first table, and those who have gone, with 0."""

    ids: Annotated[dict[_Name, _Id], msgspec.Meta(max_length=4096)]
    is_all: bool = False


class Parcel(Message):
    """Whatever else a game hands its clients."""

    name: _Name
    data: bytes


class Directions(Message):
    """Other servers of the same world and code, for when this one is lost. With `move`, go to the first now."""

    addresses: Annotated[list[tuple[str, Port]], msgspec.Meta(min_length=1, max_length=64)]
    move: bool = False
    soon: Annotated[int, msgspec.Meta(ge=0, le=8)] = 0  # how many of the first it may soon be sent to

    def __post_init__(self) -> None:
        if not all(is_host(host) for host, _ in self.addresses):
            raise ValueError("an address is malformed")


FromClient = Hello | Enquiry | Say
FromServer = Welcome | Near | Note | Happened | Said | Present | Parcel | Directions
_FROM_CLIENT, _FROM_SERVER = msgspec.msgpack.Decoder(FromClient), msgspec.msgpack.Decoder(FromServer)


def encoded(message: Message) -> bytes:
    """Its bytes."""
    return msgspec.msgpack.encode(message)


def from_client(data: bytes) -> FromClient:
    """Raises `ProtocolError` unless it is a message that a client may send."""
    message: FromClient = _decoded(_FROM_CLIENT, data, LARGEST_FROM_CLIENT)
    return message


def from_server(data: bytes) -> FromServer:
    """Raises `ProtocolError` unless it is a message that a server may send."""
    message: FromServer = _decoded(_FROM_SERVER, data, LARGEST_MESSAGE)
    return message


def _decoded(decoder: "msgspec.msgpack.Decoder[Any]", data: bytes, limit: int) -> Any:
    if len(data) > limit:
        raise ProtocolError("a message is too long")
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError, OverflowError):
        raise ProtocolError("a message is malformed") from None
