"""`Usher`: sends each client to the server that has its player, and makes one company of all servers' guests."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from engine.net.cluster.member import Member
from engine.net.codes import Address
from engine.net.company import SAID, Line
from engine.net.endings import Ending
from engine.net.link import Link
from engine.net.messages import Directions, Present, Said
from engine.net.server import Guest, Server
from engine.sim.tick import TICKS_PER_SECOND

TICKS_FOR_PLAYER = 20  # that a client who has just come waits, for its player may be on their way here
TICKS_TO_GO = 3 * TICKS_PER_SECOND  # after which a client that was sent on is hung up on
TICKS_A_ROLL = 15
MOST_ADDRESSES = 64
_ROLL, _CHAT = "roll", "chat"


class _SeenOff(NamedTuple):
    link: Link
    ids: dict[str, int]  # its name and its player's id, until another server lists them
    until: int


class Usher:
    """Every client is told of all the servers, so that it can find another when its own is lost."""

    def __init__(self, server: Server, member: Member[Any]) -> None:
        self._server, self._member = server, member
        self._ticks = 0
        self._came_at: dict[Guest, int] = {}
        self._warned: dict[Guest, list[Address]] = {}
        self._seen_off: list[_SeenOff] = []
        self._rolls: dict[str, dict[str, int]] = {}  # by server
        self._directions = Directions(self._addresses())
        server.greetings.append(self._directions)
        server.company.on_line.append(self._pass_on)

    def direct(self, player: str, block: int, can_show: bool) -> None:
        """A guest's player is not here, but in a block or bound for it. If need be it waits for an owner.

        One that has been welcomed can wait only while the realm `can_show` it something. Otherwise it dials again.
        """
        guest, member = self._server.guests[player], self._member
        owner = member.owner_of(block)
        is_due = (
            guest.viewer or self._ticks - self._came_at.setdefault(guest, self._ticks) >= TICKS_FOR_PLAYER
        )
        if is_due and owner != member.name and owner in member.present:
            self._send(player, member.present[owner])
        elif guest.viewer and not can_show:
            self._send(player, member.present[member.name])

    def forewarn(self, player: str, blocks: Iterable[int]) -> None:
        """A guest's player may soon be in one of these, so its client is to call their servers now."""
        guest, member, present = self._server.guests[player], self._member, self._member.present
        owners = {member.owner_of(block) for block in blocks} & present.keys() - {member.name}
        if (soon := sorted(present[owner] for owner in owners)) != self._warned.get(guest, []):
            self._warned[guest] = soon
            self._server.tell(
                player, Directions([*soon, *self._addresses()][:MOST_ADDRESSES], soon=len(soon))
            )

    def hear(self, subject: str, data: bytes) -> None:
        """Take in a message, if it is one of these. Raises `ValueError` if a client would refuse what it says."""
        topic, _, sender = subject.partition(".")
        if topic == _ROLL and sender != self._member.name:
            self._rolls[sender] = roll = msgspec.convert(
                ["Present", msgspec.msgpack.decode(data)], Present
            ).ids
            for each in self._seen_off:
                if (
                    each.ids.keys() <= roll.keys()
                    and self._ticks > each.until - TICKS_TO_GO + 2 * TICKS_A_ROLL
                ):
                    each.ids.clear()
        elif topic == _CHAT and sender != self._member.name:
            said = msgspec.convert(["Said", *msgspec.msgpack.decode(data, type=tuple[str, str])], Said)
            self._server.company.announce(said.name, said.text)

    def tick(self) -> None:
        """Now and then, tell the others who is here, and the clients who and what is elsewhere."""
        self._ticks += 1
        if self._ticks % TICKS_A_ROLL:
            return
        server, member = self._server, self._member
        for each in self._seen_off:
            if self._ticks >= each.until:
                each.link.close(Ending.SILENT)
        self._seen_off = [each for each in self._seen_off if self._ticks < each.until]
        guests = set(server.guests.values())
        self._came_at = {guest: tick for guest, tick in self._came_at.items() if guest in guests}
        self._warned = {guest: soon for guest, soon in self._warned.items() if guest in guests}
        self._rolls = {name: roll for name, roll in self._rolls.items() if name in member.present}
        going = {name: person for each in self._seen_off for name, person in each.ids.items()}
        member.bus.publish(f"{_ROLL}.{member.name}", msgspec.msgpack.encode(going | server.company.here))
        server.company.know(going | {name: at for roll in self._rolls.values() for name, at in roll.items()})
        if (addresses := self._addresses()) != self._directions.addresses:
            self._directions.addresses, self._warned = addresses, {}
            for player in server.guests:
                server.tell(player, self._directions)

    def _addresses(self) -> list[Address]:
        return sorted(set(self._member.present.values()))[:MOST_ADDRESSES]

    def _send(self, player: str, address: Address) -> None:
        server, guest = self._server, self._server.guests[player]
        server.tell(player, Directions([address, *self._addresses()][:MOST_ADDRESSES], move=True))
        ids = {name: person for name, person in server.company.here.items() if name == guest.name}
        server.company.see_off(guest.name)
        self._seen_off.append(_SeenOff(server.release(player).link, ids, self._ticks + TICKS_TO_GO))

    def _pass_on(self, line: Line) -> None:
        if line.kind == SAID:
            self._member.bus.publish(f"{_CHAT}.{self._member.name}", msgspec.msgpack.encode(line[1:]))
