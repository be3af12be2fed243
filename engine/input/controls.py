"""Turns what the devices have done since the last tick into that tick's command."""

from engine.input.bindings import Bindings
from engine.input.events import DeviceEvent, Lean, Motion, Press
from engine.input.feel import Feel, look_curve, past_dead_zone
from engine.input.names import LEANS
from engine.sim.tick import TICK, Command

TURN_SPEED, TILT_SPEED = 200.0, 120.0  # degrees a second, at full lean and sensitivity 1


class Controls:
    """A source of commands that is fed device events, real or scripted. Set `bindings` or `feel` at any time."""

    def __init__(self, bindings: Bindings, feel: Feel | None = None) -> None:
        self.bindings, self.feel = bindings, feel or Feel()
        self._held: set[str] = set()
        self._pressed: set[str] = set()  # since the last tick, so that the briefest tap counts
        self._released: set[str] = set()
        self._leans: dict[str, float] = {}
        self._tapped = self._buttons = 0
        self._right = self._down = 0.0

    def feed(self, event: DeviceEvent) -> None:
        """Take note of an event, for the next command. Those that steer nothing are ignored."""
        match event:
            case Motion(right, down) if self.bindings.drag is None or self.bindings.drag in self._held:
                self._right, self._down = self._right + right, self._down + down
            case Press(name, True):
                self._held.add(name)
                self._pressed.add(name)
            case Press(name, False):
                self._held.discard(name)
                self._released.add(name)
            case Lean(name, amount):
                self._leans[name] = amount

    def tap(self, action: str) -> None:
        """Hold one of the game's buttons for one tick, as a new press."""
        self._tapped |= self.bindings.buttons[action]

    def command(self) -> Command:
        """The next tick's command."""
        feel, active = self.feel, self._held | self._pressed
        self._buttons = self._buttons_down(active)
        amounts = dict.fromkeys(active - LEANS, 1.0)
        if self._leans:
            amounts |= past_dead_zone(self._leans, feel.dead_zone)
        actions = {
            action: max(amounts.get(name, 0.0) for name in slots)
            for action, slots in self.bindings.serving.items()
            if not amounts.keys().isdisjoint(slots)
        }

        def axis(toward: str, away: str) -> float:
            return actions.get(toward, 0.0) - actions.get(away, 0.0)

        stick_right, stick_down = look_curve(axis("look_right", "look_left"), axis("look_down", "look_up"))
        mouse, stick = self.bindings.degrees_per_count * feel.mouse_sensitivity, TICK * feel.stick_sensitivity
        right = self._right * mouse + stick_right * TURN_SPEED * stick
        down = self._down * mouse + stick_down * TILT_SPEED * stick
        self._forget_changes()
        return Command(
            forward=axis("forward", "back"),
            right=axis("right", "left"),
            turn=right if feel.invert_x else -right,
            tilt=down if feel.invert_y else -down,
            buttons=self._buttons,
        )

    def _buttons_down(self, active: set[str]) -> int:
        # A button let go and pressed again between two ticks is up for one, or rules would miss the new press.
        steady, inputs = self._held - self._released, self.bindings.serving
        held = sum(
            bit
            for action, bit in self.bindings.buttons.items()
            if not (steady if self._buttons & bit else active).isdisjoint(inputs.get(action, ()))
        )
        tapped, self._tapped = self._tapped, self._tapped & self._buttons  # those wait for their tick up
        return (held | tapped) & ~self._tapped

    def _forget_changes(self) -> None:
        self._pressed.clear()
        self._released.clear()
        self._right = self._down = 0.0
