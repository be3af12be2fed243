"""`serve`: run the Walled City for others to join."""

import contextlib
import ipaddress
import os
import socket
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator

import psutil

from engine.core.errors import UserError
from engine.core.signals import StopSignals
from engine.net.codes import Address, JoinCode, written
from engine.net.company import CAME, SAID, Line
from engine.net.credentials import Credentials, stored_credentials
from engine.net.server import Server
from engine.net.sockets import Listener
from engine.sectors.shelf import Shelf
from game.city.launch import CitySetup, save_path
from game.city.simulation import PLAYER
from game.city.together import hosting
from game.city.together.charter import plan_from
from game.city.together.identity import own_identity, server_key_path


def run(arguments: Namespace) -> int:
    """Until Ctrl-C or SIGTERM. It is the same saved city as `city` plays alone."""
    setup = CitySetup(arguments.seed, arguments.sectors, arguments.hour)
    if arguments.nats is not None:
        return _run_with_others(setup, arguments)
    shelf = Shelf(save_path(setup))
    credentials = stored_credentials(server_key_path(), arguments.renew)
    host, port = arguments.listen
    listening = host, credentials.port if port is None else port
    city = hosting.CityServer(setup, shelf, credentials, listening, arguments.players)
    with _asked_to_stop(arguments.attended) as stop, contextlib.closing(city):
        code = credentials.code(_address_for_friends(city.listener.address, arguments.address))
        city.door.owners[own_identity().hello(code.pin).token] = PLAYER
        _open(city.server, city.listener.address, code)
        hosting.run(_Watch(city).tick, stop)
    if shelf.trouble:
        raise UserError(f"could not be saved ({shelf.trouble})", "Check that the disk has room", shelf.path)
    _tell("Stopped, and saved.")
    return 0


def _run_with_others(setup: CitySetup, arguments: Namespace) -> int:
    """The city is the one on NATS, and not this computer's save."""
    from engine.net.cluster.nats_bus import NatsBus
    from game.city.together.cluster.founding import BUCKET, found
    from game.city.together.cluster.log import Log
    from game.city.together.cluster.serving import ClusterServer

    with contextlib.closing(NatsBus(arguments.nats, BUCKET)) as bus:
        founding = found(bus, setup, stored_credentials(server_key_path(), arguments.renew), arguments.renew)
        credentials = Credentials(founding.key)
        listener = _listener_among_others(credentials, *arguments.listen)
        code = credentials.code(_address_for_friends(listener.address, arguments.address))
        atlas = hosting.rehearsed_atlas(plan_from(founding.charter), arguments.players)
        city = ClusterServer(bus, founding, atlas, listener, code.address, arguments.players)
        with _asked_to_stop(arguments.attended) as stop:
            _open(city.server, listener.address, code)
            hosting.run(Log(city, bus.place, _tell).tick, stop)
            is_saved = city.close()  # not after a fault, when the last save is the sound one
    if not is_saved:
        raise UserError(
            f"The last moments of play did not reach NATS at {bus.place}", "Check that it is running"
        )
    _tell("Stopped, and saved.")
    return 0


def _listener_among_others(credentials: Credentials, host: str, port: int | None) -> Listener:
    """They all have the same usual port, which only one on a computer can take."""
    if port is None:
        with contextlib.suppress(UserError):
            return Listener(credentials, (host, credentials.port))
    return Listener(credentials, (host, port or 0))


def _open(server: Server, listening: Address, code: JoinCode) -> None:
    server.company.on_line.append(_log)
    print(f"Serving the Walled City at {written(code.address)}. Join code: {code}", flush=True)
    _tell(_advice(listening, code.address))


class _Watch:
    """Tells the host when saving begins to fail."""

    def __init__(self, city: hosting.CityServer) -> None:
        self._city, self._trouble = city, city.shelf.trouble

    def tick(self) -> None:
        self._city.tick()
        if (trouble := self._city.shelf.trouble) != self._trouble:
            self._trouble = trouble
            _tell(f"The city cannot be saved ({trouble})." if trouble else "The city is being saved again.")


@contextlib.contextmanager
def _asked_to_stop(attended: bool) -> Iterator[threading.Event]:
    stop = threading.Event()

    def wait_for_launcher() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    if attended:
        threading.Thread(target=wait_for_launcher, daemon=True).start()
    with StopSignals(stop.set):
        yield stop


def _address_for_friends(listening: Address, given: tuple[str, int | None] | None) -> Address:
    host, port = listening
    if given:
        return given[0], given[1] or port
    return (_own_host() if ipaddress.ip_address(host).is_unspecified else host), port


def _own_host() -> str:
    """This computer's likeliest number on the local network. Home routers hand out those that begin with 192."""
    cards = psutil.net_if_stats()
    hosts = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in cards and cards[name].isup
    ]
    unlikely = ("172.", "169.254.", "127.")  # containers, no router, and loopback
    return min(hosts, key=lambda host: ([*map(host.startswith, unlikely[::-1])], not host.startswith("192.")))


def _advice(listening: Address, public: Address) -> str:
    if ipaddress.ip_address(listening[0]).is_loopback:
        reach = "Only this computer can join. For the local network, add --listen 0.0.0.0"
    else:
        reach = f"Friends must be able to reach {written(public)} by UDP. If that is wrong, give --address"
    return f"{reach}.\nThey run: python -m game city --join CODE\nCtrl-C saves and stops."


def _log(line: Line) -> None:
    """Each begins with a word of ours, so no player can make a line that passes for another kind."""
    _tell(
        f"Chat: <{line.name}> {line.text}"
        if line.kind == SAID
        else f"{'Joined' if line.kind == CAME else 'Left'}: {line.name}"
    )


def _tell(text: str) -> None:
    print(text, file=sys.stderr)
