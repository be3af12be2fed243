"""Whatever either end is sent, it closes the link or carries on, and raises nothing."""

import msgspec
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.net import messages
from engine.net.commands import Outbox, Receipt
from engine.net.entries import HEAD
from engine.net.link import DirectLink
from engine.sim.tick import Command
from tests.net.pond import Rig

seeded = settings(derandomize=True, max_examples=120, deadline=None, database=None)

_NUMBERS = st.integers(-(2**63), 2**64 - 1) | st.integers(0, 3)
_PLAIN = st.none() | st.booleans() | _NUMBERS | st.floats() | st.text(max_size=8) | st.binary(max_size=12)
_VALUES = st.recursive(
    _PLAIN,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)
_SOUND = (
    messages.Hello(messages.PROTOCOL, "bob", b"token", True, 0, [b"\1\0\0\0\2\0\0\0\2\0\0\0\xff"]),
    messages.Enquiry(messages.Hello(messages.PROTOCOL, "bob")),
    messages.Say("hello"),
    messages.Welcome({"a": 1}),
    messages.Near([(0, 0)]),
    messages.Note((0, 0), "door", b"shut"),
    messages.Happened(b"1234"),
    messages.Said("bob", "hello"),
    messages.Present({"bob": 7}),
    messages.Parcel("pool", b"1"),
    messages.Directions([("127.0.0.1", 1)]),
)


@st.composite
def damaged(draw, data):
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=9)) + data[at + draw(st.integers(0, 9)) :]


@st.composite
def any_message(draw):
    """A sound one, one with any value in one field, or one with damaged bytes."""
    data = messages.encoded(draw(st.sampled_from(_SOUND)))
    fields = msgspec.msgpack.decode(data)
    fields[draw(st.integers(1, len(fields) - 1))] = draw(_VALUES)
    return draw(st.sampled_from((data, msgspec.msgpack.encode(fields))) | damaged(data))


def _commands():
    outbox = Outbox()
    for turn in range(4):
        outbox.add(Command(1, -1, turn))
    return outbox.datagram(Receipt(2, 3))


@seeded
@given(st.booleans(), st.lists(any_message(), max_size=2), st.lists(damaged(_commands()), max_size=3))
def test_nothing_from_one_client_troubles_the_server_or_another(greets, said, datagrams):
    rig, link = Rig(), DirectLink()
    rig.server.accept(link.other)
    for data in [messages.encoded(_SOUND[0])] * greets + said:
        link.send_message(data)
    rig.run(3)
    for data in datagrams:
        link.send_datagram(data)
    rig.run(6, Command(forward=1))
    assert rig.client.link.closed is None and rig.pond.obeyed[-1]["ann"] == Command(forward=1)
    obeyed = [command for commands in rig.pond.obeyed for command in commands.values() if command]
    assert all(max(abs(each.forward), abs(each.right)) <= 1 and abs(each.turn) <= 720 for each in obeyed)


@seeded
@given(st.lists(any_message(), max_size=3), st.data())
def test_nothing_from_a_server_takes_a_client_beyond_its_limits(said, data):
    rig = Rig()
    rig.pond.stock(5, x=np.arange(5), vx=1, colour=9)
    for _ in range(3):
        rig.server.tick()
    client, server_end = rig.client, rig.client.link.other
    (snapshot,) = client.link.take_datagrams()
    for message in said:
        server_end.send_message(message)
    server_end.send_datagram(data.draw(damaged(snapshot) | st.binary(min_size=HEAD.size, max_size=60)))
    for _ in range(5):
        client.send(Command())
        client.update()
    rows = client.replicas[0].rows
    assert rows["colour"].max() <= 9 and abs(rows["vx"]).max() <= 50 and np.isfinite(rows["x"]).all()
    assert all((line.name + line.text).isprintable() for line in client.hearsay.lines)
