"""All that a client was sent, and how it stood at some moments, so that a recording can show the same again."""

from typing import Annotated

import msgspec

from engine.net import messages
from engine.net.client import Client, Pace
from engine.net.link import DirectLink
from engine.net.replica import KeptReplica

MOST_ENTRIES = 4096  # in a tick, which may have waited for a late server


class Heard(msgspec.Struct, array_like=True):
    """What one `Client.update` took from its link."""

    messages: list[bytes]
    datagrams: list[bytes]


Entries = Annotated[list[Heard | None], msgspec.Meta(max_length=MOST_ENTRIES)]  # None is a new link


class Standing(msgspec.Struct):
    """A client's, but for its commands and its chat."""

    told: list[bytes]  # messages that would tell a new client the same
    is_welcome: bool
    pace: Pace
    replicas: list[KeptReplica]


def standing_of(client: Client) -> Standing:
    """As it is now."""
    told: list[messages.Message] = [messages.Welcome(client.last_setup), messages.Near(list(client.notes))]
    told += [messages.Note(key, *note) for key, notes in client.notes.items() for note in notes.items()]
    told += [messages.Present(client.hearsay.present, is_all=True)]
    kept = [replica.keep() for replica in client.replicas]
    return Standing(list(map(messages.encoded, told)), client.setup is not None, client.pace, kept)


def feed(client: Client, heard: Heard) -> None:
    """Have the client's next update take this. It is checked then, as a server's word is."""
    client.link = link = DirectLink()
    for message in heard.messages:
        link.other.send_message(message)
    for datagram in heard.datagrams:
        link.other.send_datagram(datagram)


def resume(client: Client, standing: Standing) -> None:
    """The rest of a standing, for a new client that has been fed what it was `told`. Raises `ValueError`."""
    for replica, kept in zip(client.replicas, standing.replicas, strict=True):
        replica.resume(kept)
    client.pace, client.setup = standing.pace, client.setup if standing.is_welcome else None
