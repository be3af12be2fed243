"""How what is worked out elsewhere enters a simulation: on a tick that a recording keeps, with its bytes."""

from collections.abc import Callable, Mapping

from engine.core.errand import Errand

MOST_ERRANDS = 64  # beyond this, the oldest that nobody came back for is forgotten

Work = Callable[[], bytes]


class Inbox:
    """A simulation that has one calls it `inbox`, and calls `begin_tick` first in each step.

    A `patient` inbox waits for work, so that its result enters on the first tick that asks, and a run depends on
    its seed and input alone. Otherwise no tick waits. In a replay no work is done: the recording has the results.
    """

    def __init__(self, patient: bool = True) -> None:
        self.patient = patient
        self.arrived: dict[str, bytes] = {}  # during the last tick
        self._errands: dict[str, Errand[bytes]] = {}
        self._dictated: Mapping[str, bytes] | None = None

    @property
    def may_wait(self) -> bool:
        """Whether how long things take must not affect the run."""
        return self.patient or self._dictated is not None

    def begin_tick(self) -> None:
        """Forget the last tick's arrivals."""
        self.arrived = {}

    def start(self, name: str, work: Work) -> None:
        """Begin work on another thread, unless that of this name is under way. It must not read the live state."""
        if self._dictated is None and name not in self._errands:
            if len(self._errands) >= MOST_ERRANDS:
                del self._errands[next(iter(self._errands))]
            self._errands[name] = Errand(work, urgent=self.patient)

    def take(self, name: str, work: Work) -> bytes | None:
        """The result, once, or None if it must be asked for again on a later tick. It is started if need be.

        A replay's result comes from a file, so check it as such.
        """
        self.start(name, work)
        if self._dictated is not None:
            result = self._dictated.get(name)
        elif self.patient or self._errands[name].is_done():
            result = self._errands.pop(name).result()
        else:
            result = None
        if result is not None:
            self.arrived[name] = result
        return result

    def dictate(self, arrivals: Mapping[str, bytes]) -> None:
        """Say what arrives in the next tick of a replay."""
        self._dictated = arrivals

    def forget(self) -> None:
        """Drop the work under way, when the state that asked for it is replaced."""
        self._errands.clear()


def inbox_of(simulation: object) -> Inbox:
    """Its inbox, or for one that has none, an inbox in which nothing arrives."""
    inbox: Inbox = getattr(simulation, "inbox", Inbox())
    return inbox
