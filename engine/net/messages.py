"""What must arrive: MessagePack arrays, each beginning with its kind."""

from typing import Annotated, Any

import msgspec

from engine.net.link import LARGEST_MESSAGE, ProtocolError

PROTOCOL = 1
LARGEST_FROM_CLIENT = 1024  # bytes

_Coordinate = Annotated[int, msgspec.Meta(ge=-(2**15), lt=2**15)]
_Key = tuple[_Coordinate, _Coordinate]
_Name = Annotated[str, msgspec.Meta(min_length=1, max_length=32)]


class Message(msgspec.Struct, tag=True, array_like=True):
    """Any of those below."""


class Hello(Message):
    """A client's first."""

    protocol: int
    name: _Name  # by which the world knows its player again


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


FromClient = Hello
FromServer = Welcome | Near | Note | Happened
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
