"""`Throng`: many light bots in one process, to load a server. Each has a socket and a QUIC connection of its own."""

import time

from engine.core.chance import stream
from engine.net.client import Client, Correction
from engine.net.codes import JoinCode
from engine.net.link import DirectLink
from engine.net.quic import Clock
from engine.net.tether import Tether
from engine.sim.tick import TICK, Command
from game.city.plan.city import CityPlan
from game.city.prediction import own_state_of
from game.city.together.charter import checksum_of
from game.city.together.goals import Neighbourhoods, Stroller
from game.city.together.identity import visitor
from game.city.together.joined import TICKS_A_DATAGRAM

TICKS_BETWEEN_ARRIVALS = 2
PATIENCE = 30.0  # seconds: a server under load may be slow to let them in


class LightBot:
    """It is sent all that a player is, but reads only where it stands, and reckons on from there."""

    def __init__(
        self, code: JoinCode, world: int, streets: Neighbourhoods, number: int, clock: Clock
    ) -> None:
        hello = visitor(calling=f"Bot {number}-").hello(code.pin, world)
        self.connection = Client(DirectLink(), hello, (), TICKS_A_DATAGRAM)
        self.tether = Tether(code, self.connection.greet, PATIENCE, clock)
        self.player: dict[str, float] = {}
        self._streets, self._chance = streets, stream(number, "bot")
        self._stroller: Stroller | None = None

    def step(self) -> None:
        """Raises `PartedError` if it is refused, or the server is lost."""
        self.tether.receive()
        if self._stroller:
            self._reckon(self.connection.send(self._stroller.command()))
        news = self.connection.update()
        if news.correction:
            self._correct(news.correction)
        self.tether.flush(bool(news.correction), news.directions)

    def _correct(self, correction: Correction) -> None:
        self.player = own_state_of(correction)
        for command in correction.commands:
            self._reckon(command)
        self._stroller = self._stroller or Stroller(self, self._streets, self._chance)

    def _reckon(self, command: Command) -> None:
        player = self.player
        player["heading"] += command.turn
        player["x"] += player["vx"] * TICK
        player["z"] += player["vz"] * TICK


class Throng:
    """They arrive one after another, and stroll."""

    def __init__(self, code: JoinCode, plan: CityPlan, count: int, clock: Clock = time.monotonic) -> None:
        self._code, self._world, self._clock = code, checksum_of(plan), clock
        self.count, self.ticks = count, 0
        self.bots: list[LightBot] = []
        self._streets = Neighbourhoods(plan)

    def tick(self) -> None:
        """Step them all."""
        if len(self.bots) < self.count and self.ticks % TICKS_BETWEEN_ARRIVALS == 0:
            self.bots.append(
                LightBot(self._code, self._world, self._streets, len(self.bots) + 1, self._clock)
            )
        self.ticks += 1
        for bot in self.bots:
            bot.step()

    def close(self) -> None:
        """They all leave."""
        for bot in self.bots:
            bot.tether.close()
