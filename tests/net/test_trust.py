"""Commands get through, and neither end believes the other."""

import math
import random
import struct

import numpy as np
import pytest

from engine.net import messages
from engine.net.client import Client
from engine.net.link import DirectLink
from engine.sim.tick import Command
from tests.net.links import Weather
from tests.net.pond import LAYOUT, Rig


def obeyed(rig, name="ann"):
    return [commands[name] for commands in rig.pond.obeyed if commands.get(name)]


def test_every_command_is_obeyed_once_and_in_order_through_loss():
    rig = Rig(Weather(loss=0.25, jitter=3))
    rig.run(40)
    for number in range(1, 301):
        rig.run(1, Command(forward=1, buttons=number))
    rig.run(60)
    assert [command.buttons for command in obeyed(rig) if command.buttons] == list(range(1, 301))


def test_a_correction_lists_the_commands_that_the_server_has_yet_to_obey():
    rig = Rig(Weather(delay=5, jitter=0, loss=0))
    rig.run(30)
    for number in range(1, 30):
        rig.run(1, Command(buttons=number))
        if rig.news.correction and number > 15:
            (tick,) = struct.unpack("<i", rig.news.correction.own_state)
            last = rig.pond.obeyed[tick - 1]["ann"].buttons
            assert [each.buttons for each in rig.news.correction.commands] == list(
                range(last + 1, number + 1)
            )
            assert number - last == 10
            return
    raise AssertionError("no correction came")


def test_a_client_that_sends_faster_goes_no_faster_but_keeps_its_turns():
    rig = Rig()
    rig.run(3)
    for _ in range(100):
        for _ in range(5):
            rig.client.send(Command(forward=50, turn=1))
        rig.server.tick()
    rig.run(20)
    assert sum(command.forward for command in obeyed(rig)) <= 112
    assert sum(command.turn for command in obeyed(rig)) == 500


HEAD = struct.pack("<IQI", 0, 0, 99)
FAULTS = {
    "short": (b"\1\2\3", None),
    "ragged": (HEAD + bytes(13), None),
    "long": (HEAD + bytes(12 * 90), None),
    "not a number": (HEAD + struct.pack("<bbffH", 0, 0, math.nan, 0, 0), None),
    "spinning": (HEAD + struct.pack("<bbffH", 0, 0, 1e9, 0, 0), None),
    "junk": (None, b"\xc1"),
    "huge": (None, bytes(5000)),
    "second hello": (None, messages.encoded(messages.Hello(messages.PROTOCOL, "eve"))),
    "a server's": (None, messages.encoded(messages.Near([]))),
}


@pytest.mark.parametrize(("datagram", "message"), FAULTS.values(), ids=FAULTS)
def test_a_client_that_misbehaves_is_dropped_and_harms_no_other(datagram, message):
    rig = Rig()
    link = rig.join("bob").link
    rig.run(3)
    assert len(rig.shown()) == 2
    link.send_datagram(datagram) if datagram else link.send_message(message)
    rig.run(3, Command(forward=1))
    assert link.closed and not rig.client.link.closed
    assert list(rig.pond.players) == ["ann"] and len(rig.shown()) == 1
    assert obeyed(rig)[-1].forward == 1


@pytest.mark.parametrize(
    ("protocol", "name", "reason"),
    [(0, "bob", "version"), (1, "ann", "taken"), (1, "b\nob", "shown"), (1, "", "malformed")],
)
def test_a_hello_that_cannot_be_welcomed_is_told_why(protocol, name, reason):
    rig, link = Rig(), DirectLink()
    rig.server.accept(link.other)
    link.send_message(messages.encoded(messages.Hello(protocol, name)))
    rig.run(1)
    assert reason in link.closed and list(rig.pond.players) == ["ann"]


def test_a_damaged_snapshot_is_refused_whole_or_else_keeps_within_the_limits():
    rig, chance = Rig(), random.Random(1)
    rig.pond.stock(20, x=np.arange(20), vx=1, colour=9)
    for _ in range(3):
        rig.server.tick()
    greeting, (datagram,) = rig.client.link.take_messages(), rig.client.link.take_datagrams()
    refused = 0
    for _ in range(1500):
        data = bytearray(datagram[: chance.choice((None, None, chance.randrange(1, len(datagram))))])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + 1] = chance.choice((chance.randbytes(1), b"\xff" * chance.randint(1, 12)))
        client = Client(link := DirectLink(), messages.Hello(messages.PROTOCOL, "ann"), [LAYOUT])
        for message in greeting:
            link.other.send_message(message)
        link.other.send_datagram(bytes(data))
        client.update()
        rows = client.replicas[0].rows
        refused += bool(link.closed)
        assert not (link.closed and rows["id"].any())
        assert rows["colour"].max() <= 9 and abs(rows["vx"]).max() <= 50 and np.isfinite(rows["x"]).all()
    assert 500 < refused < 1500


def test_a_damaged_message_closes_the_link_and_raises_nothing():
    chance, closed = random.Random(2), 0
    sound = [messages.Welcome({"a": 1}), messages.Near([(1, 2)]), messages.Note((1, 2), "door", b"shut")]
    for _ in range(600):
        client = Client(link := DirectLink(), messages.Hello(messages.PROTOCOL, "ann"), [])
        for data in map(bytearray, map(messages.encoded, sound)):
            if chance.random() < 0.4:
                data[chance.randrange(len(data))] = chance.randrange(256)
            link.other.send_message(bytes(data))
        client.update()
        closed += bool(link.closed)
    assert 200 < closed < 600
