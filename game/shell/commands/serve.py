"""`serve`: run the Walled City for others to join."""

import ipaddress
import os
import signal
import socket
import sys
import threading
from argparse import Namespace

import psutil

from engine.core.errors import UserError
from engine.net.codes import Address, written
from engine.net.company import CAME, SAID, Line
from engine.net.credentials import stored_credentials
from engine.sectors.shelf import Shelf
from game.city.launch import CitySetup, save_path
from game.city.simulation import PLAYER
from game.city.together import hosting
from game.city.together.identity import own_identity, server_key_path


def run(arguments: Namespace) -> int:
    """Until Ctrl-C or SIGTERM. It is the same saved city as `city` plays alone."""
    setup = CitySetup(arguments.seed, arguments.sectors, arguments.hour)
    shelf = Shelf(save_path(setup))
    credentials = stored_credentials(server_key_path(), arguments.renew)
    host, port = arguments.listen
    listening = host, credentials.port if port is None else port
    city = hosting.CityServer(setup, shelf, credentials, listening, arguments.players)
    stop = _stop_signal(arguments.attended)
    try:
        code = credentials.code(_address_for_friends(city.listener.address, arguments.address))
        city.door.owners[own_identity().hello(code.pin).token] = PLAYER
        city.server.company.on_line.append(_log)
        print(f"Serving the Walled City at {written(code.address)}. Join code: {code}", flush=True)
        _tell(_advice(city.listener.address, code.address))
        hosting.run(_Watch(city).tick, stop)
    finally:
        city.close()
    if shelf.trouble:
        raise UserError(f"could not be saved ({shelf.trouble})", "Check that the disk has room", shelf.path)
    _tell("Stopped, and saved.")
    return 0


class _Watch:
    """Tells the host when saving begins to fail."""

    def __init__(self, city: hosting.CityServer) -> None:
        self._city, self._trouble = city, city.shelf.trouble

    def tick(self) -> None:
        self._city.tick()
        if (trouble := self._city.shelf.trouble) != self._trouble:
            self._trouble = trouble
            _tell(f"The city cannot be saved ({trouble})." if trouble else "The city is being saved again.")


def _stop_signal(attended: bool) -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGINT:  # `nohup` is obeyed
            signal.signal(number, lambda *_: stop.set())

    def wait_for_launcher() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    if attended:
        threading.Thread(target=wait_for_launcher, daemon=True).start()
    return stop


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
