"""Several attendants at once, such as a pause menu over a tool's panel."""

from engine.app.attendant import Attendant, Showing
from engine.input.events import DeviceEvent
from engine.scene.scene import Scene, Viewport


class Chain(Attendant):
    """Links are listed from front to back: each sees the events that those before it leave, and draws beneath them."""

    def __init__(self, *links: Attendant, leader: Attendant) -> None:
        """The `leader`, which is one of them, sets the pace and ends the run."""
        self._links, self._leader = links, leader

    def begin(self, showing: Showing) -> None:
        """Tell each."""
        for link in self._links:
            link.begin(showing)
        self._follow_leader()

    def handle(self, event: DeviceEvent) -> bool:
        """Offer it to each, until one takes it."""
        return any(link.handle(event) for link in self._links)

    def update(self, seconds: float) -> None:
        """Tell each."""
        for link in self._links:
            link.update(seconds)
        self._follow_leader()

    def viewport(self, viewport: Viewport) -> Viewport:
        """Each may change what those before it asked."""
        for link in self._links:
            viewport = link.viewport(viewport)
        return viewport

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """From back to front."""
        for link in reversed(self._links):
            scene = link.decorate(scene, size)
        return scene

    def _follow_leader(self) -> None:
        leader = self._leader
        self.speed, self.muted, self.done = leader.speed, leader.muted, leader.done
        self.wants_pointer = leader.wants_pointer
