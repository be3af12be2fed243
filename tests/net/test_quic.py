"""The QUIC link on real loopback sockets, with a clock that the test moves: who gets in, and who is dropped."""

import contextlib
import random
import socket

import pytest

from engine.net import messages
from engine.net.client import Client
from engine.net.company import CAME, SAID, WENT, Line
from engine.net.credentials import Credentials
from engine.net.door import Door
from engine.net.endings import Ending, PartedError
from engine.net.link import DirectLink
from engine.net.server import TICKS_FOR_HELLO, TICKS_FOR_RETURN, Server
from engine.net.sockets import Call, Listener
from engine.net.tether import Tether, enquire
from engine.sectors.shelf import Shelf
from engine.sim.tick import TICK, Command
from tests.net.links import Clock, QuicPair, Weather
from tests.net.pond import LAYOUT, Pond, by_id

CREDENTIALS = Credentials(bytes(32))


def hello(name, token=None, protocol=messages.PROTOCOL):
    return messages.Hello(protocol, name, token or name.encode()[:32], lasting=True)


class Harbour:
    """A pond's server, with ann already in it."""

    def __init__(self, stack):
        self.stack, self.clock, self.pond, self.shelf = stack, Clock(), Pond(), Shelf()
        self.server = Server(self.pond, Door(self.shelf, most=3, description=b"a pond"))
        self.listener = Listener(CREDENTIALS, ("127.0.0.1", 0), self.clock)
        stack.callback(self.listener.close)
        self.code, self.clients, self.calls, self.serving = (
            CREDENTIALS.code(self.listener.address),
            {},
            [],
            True,
        )
        self.ann = self.join(hello("ann"))

    def join(self, hello, code=None):
        client = Client(DirectLink(), hello, [LAYOUT], 2)
        self.clients[client] = tether = Tether(code or self.code, client.greet, clock=self.clock)
        self.stack.callback(tether.close)
        self.run(15)
        return client

    def call(self):
        """A bare link, which has shown the secret and said nothing."""
        self.calls.append(call := Call(self.code, self.clock))
        self.stack.callback(call.hang_up)
        self.run(15)
        return call

    def run(self, ticks):
        for _ in range(ticks):
            self.clock.now += TICK
            for client, tether in self.clients.items():
                tether.receive()
                client.send(Command(forward=1))
                news = client.update()
                tether.flush(not client.unheard, news.directions)
            for call in self.calls:
                call.receive()
                call.flush()
            if self.serving:
                for link in self.listener.receive():
                    self.server.accept(link)
                self.server.tick()
                self.listener.flush()

    def is_ann_unharmed(self):
        first_link = self.ann.link
        self.run(12)
        obeyed = [commands.get("guest ann") for commands in self.pond.obeyed[-6:]]
        return self.ann.link is first_link and self.ann.unheard < 4 and obeyed == [Command(forward=1)] * 6


@pytest.fixture
def harbour():
    with contextlib.ExitStack() as stack:
        yield Harbour(stack)


def test_thirty_packets_go_up_and_twenty_come_down_each_second_and_the_tables_agree(harbour):
    harbour.pond.stock(50, x=range(50))
    harbour.run(60)
    link = harbour.ann.link
    sent, received = link.packets_sent, link.packets_received
    harbour.run(120)
    assert (link.packets_sent - sent, link.packets_received - received) == (60, 40)
    assert by_id(harbour.ann.replicas[0].rows)["x"].tolist() == by_id(harbour.pond.fish.used)["x"].tolist()


REFUSALS = {
    Ending.WRONG_CODE: (hello("bob"), {"secret": bytes(10)}),
    Ending.WRONG_SERVER: (hello("bob"), {"pin": bytes(16)}),
    Ending.VERSION: (hello("bob", protocol=99), {}),
    Ending.NAME_TAKEN: (hello("A n N", b"another's"), {}),
    Ending.BAD_NAME: (hello("b\u202eob"), {}),
}


@pytest.mark.parametrize("ending", REFUSALS, ids=lambda ending: ending.name)
def test_a_refusal_says_why_at_once(harbour, ending):
    greeting, changes = REFUSALS[ending]
    with pytest.raises(PartedError) as refusal:
        harbour.join(greeting, harbour.code._replace(**changes))
    assert refusal.value.ending == ending and list(harbour.pond.players) == ["guest ann"]


def test_an_enquiry_gets_the_description_unless_the_server_is_full(harbour):
    assert enquire(harbour.code, hello("bob"), lambda _: harbour.run(1), harbour.clock) == b"a pond"
    harbour.join(hello("bob")), harbour.join(hello("cy"))
    with pytest.raises(PartedError, match="is full"):
        enquire(harbour.code, hello("di"), lambda _: harbour.run(1), harbour.clock)


def test_the_secret_is_not_sent_to_a_server_that_is_not_the_pinned_one():
    weather, heard = Weather(delay=1, jitter=0, loss=0), []
    pair = QuicPair(weather, Credentials(b"an impostor's"), CREDENTIALS.code(("127.0.0.1", 1)))
    pair.server._take_stream = heard.append
    pair.client.send_message(b"hello")
    for weather.now in range(30):
        pair.carry()
    assert pair.client.closed == Ending.WRONG_SERVER and heard == []


def test_a_name_stays_its_owners_after_they_have_left(harbour):
    bob = harbour.join(hello("bob"))
    harbour.clients.pop(bob).close()
    harbour.run(6)
    assert list(harbour.ann.hearsay.lines) == [Line(CAME, "bob"), Line(WENT, "bob")]
    with pytest.raises(PartedError, match="another player"):
        enquire(harbour.code, hello("Bob", b"another's"), lambda _: harbour.run(1), harbour.clock)
    assert harbour.join(hello("bob")).hearsay.present.keys() == {"ann", "bob"}


def test_a_client_that_was_cut_off_comes_back_by_itself_to_the_same_player_and_nothing_shown_moves_seat(
    harbour,
):
    rows = harbour.pond.stock(30, x=range(30))
    bob = harbour.join(hello("bob"))
    harbour.pond.fish.remove(rows[:5])
    harbour.run(30)
    first_link, seats, tether = bob.link, bob.replicas[0].rows["id"].tolist(), harbour.clients.pop(bob)
    harbour.run(6 * 60)
    assert harbour.server.guests["guest bob"].link.closed == Ending.SILENT
    gone = int(harbour.pond.fish.rows["id"][rows[9]])
    harbour.pond.fish.remove([rows[9]])
    harbour.clients[bob] = tether
    harbour.run(40)
    assert bob.link is not first_link and bob.unheard < 4
    assert bob.replicas[0].rows["id"].tolist() == [0 if each == gone else each for each in seats]
    assert list(harbour.ann.hearsay.lines) == [Line(CAME, "bob")]


def test_one_who_does_not_come_back_is_taken_out(harbour):
    del harbour.clients[harbour.join(hello("bob"))]
    harbour.run(6 * 60)
    harbour.server.guests["guest bob"].waited = TICKS_FOR_RETURN
    assert harbour.is_ann_unharmed() and list(harbour.pond.players) == ["guest ann"]


def test_a_server_that_vanishes_is_given_up_within_ten_seconds(harbour):
    harbour.serving = False
    harbour.run(5 * 60)
    with pytest.raises(PartedError, match="does not answer"):
        harbour.run(5 * 60)


def test_chat_is_made_plain_and_rationed(harbour):
    bob = harbour.join(hello("bob"))
    for number in range(12):
        bob.say(f"\x1b[31m{number}\n")
    harbour.run(9)
    assert list(harbour.ann.hearsay.lines)[1:] == [Line(SAID, "bob", f"[31m{number}") for number in range(5)]


def flood_with_packets(harbour, call):
    for _ in range(700):
        call._socket.send(b"\x40" + bytes(40))
        harbour.listener.receive()


def flood_with_messages(harbour, call):
    for message in (hello("eve"), *[messages.Say("a")] * 100):
        call.link.send_message(messages.encoded(message))


def never_acknowledge(harbour, call):
    call.link.send_message(messages.encoded(hello("eve")))
    harbour.run(9)
    for _ in range(3):
        harbour.server.tell("guest eve", messages.Parcel("load", bytes(2**20 - 99)))


def say_nothing(harbour, call):
    (caller,) = harbour.server._callers
    caller.waited += TICKS_FOR_HELLO - 60
    harbour.run(60)


MISDEEDS = {
    "packets": (flood_with_packets, Ending.FLOODED),
    "messages": (flood_with_messages, Ending.FLOODED),
    "oversized": (lambda _, call: call.link.send_message(bytes(2**20)), Ending.MALFORMED),
    "junk": (lambda _, call: call.link.send_message(b"\xc1"), Ending.MALFORMED),
    "ragged": (lambda _, call: call.link.send_datagram(b"abc"), Ending.MALFORMED),
    "another stream": (lambda _, call: call.link._quic.send_stream_data(4, b"a"), Ending.MALFORMED),
    "slow": (never_acknowledge, Ending.SLOW),
    "mute": (say_nothing, Ending.SILENT),
}


@pytest.mark.parametrize(("misdeed", "ending"), MISDEEDS.values(), ids=MISDEEDS)
def test_a_client_that_misbehaves_is_dropped_and_harms_no_other(harbour, misdeed, ending):
    misdeed(harbour, call := harbour.call())
    assert harbour.is_ann_unharmed()
    assert call.link.closed == ending and len(harbour.listener.links) == 1


def test_packets_that_are_no_connection_leave_nothing_behind(harbour):
    chance, first = random.Random(1), QuicPair(Weather(), CREDENTIALS).client.flush()[0]
    for number in range(60):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stray:
            stray.bind(("127.0.0.1", 0))
            damaged = first[:number] + chance.randbytes(1) + first[number + 1 :]
            stray.sendto(chance.choice((first, damaged, chance.randbytes(number * 50))), harbour.code.address)
            harbour.run(1)
    assert len(harbour.listener.links) > 10
    harbour.run(6 * 60)
    assert harbour.is_ann_unharmed() and len(harbour.listener.links) == 1


def test_a_client_follows_directions_to_another_server(harbour):
    other = Listener(CREDENTIALS, ("127.0.0.1", 0), harbour.clock)
    harbour.stack.callback(other.close)
    harbour.server.tell("guest ann", messages.Directions([other.address], move=True))
    harbour.run(6)
    harbour.listener = other
    harbour.run(20)
    assert harbour.is_ann_unharmed() and harbour.ann.link.peer == other.address
