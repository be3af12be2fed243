"""The names over other players' heads, and couriers'."""

import numpy as np

from engine.assets.model import Model
from engine.scene.overlay import joined
from engine.sim.events import Events
from engine.ui.canvas import CENTRE, Canvas, TextStyle
from engine.ui.theme import BONE, INK
from game.city.body.roster import roster
from game.city.client import CityClient
from game.city.view.shot import Shot
from game.city.wording import say

ABOVE_HEAD, FARTHEST, FADES_OVER = 0.3, 60.0, 20.0  # metres
COURIERS_WITHIN = 20.0
MOST_TAGS = 12
_NAME = TextStyle(14, 500, BONE, shadow=0)
_BARE_NAME = TextStyle(12, 500, BONE)  # of a player behind a house, so that friends can be found
_WIDEST, _HEIGHT, _PADDING = 180, 22, 8


class NameTags:
    """An `Exhibit`. The nearest come first, and one that would cover a nearer one is left out."""

    def __init__(self, client: CityClient, detail: float) -> None:
        self._client = client
        self.models: list[Model] = []
        self._first_courier = int(roster().with_role("courier")[0])  # they end the roster

    def observe(self, events: Events) -> None:
        """It keeps nothing."""

    def show(self, shot: Shot) -> None:
        """A courier's number is its genome's place in the pool."""
        people = shot.people
        rows = (people["player"] | (people["body"] >= self._first_courier)).nonzero()[0]
        named, own = people.take(rows[rows > 0]), people[0]
        away = np.hypot(named["x"] - own["x"], named["z"] - own["z"])
        players = named.compress((named["player"] != 0) | (away < COURIERS_WITHIN))
        if not (len(players) and shot.viewport.hud):
            return
        names = {entity: name for name, entity in self._client.connection.hearsay.present.items()}
        top = players["y"] + roster().bodies["height"][players["body"]] + ABOVE_HEAD
        heads = np.column_stack([players["x"], top, players["z"], np.ones_like(top)])
        clip = heads @ shot.camera.world_to_clip.T
        depth = clip[:, 3]
        chins = np.zeros((len(heads), 5), np.float32)  # as cylinders of no size
        chins[:, :3] = heads[:, :3] - (0, 2 * ABOVE_HEAD, 0)
        is_seen = shot.sight.sees(chins)
        is_on_screen = (depth > 1) & (depth < FARTHEST) & (abs(clip[:, :2]).max(axis=1) < depth)
        in_view = np.flatnonzero(is_on_screen & (is_seen | (players["player"] != 0)))
        if not len(in_view):
            return
        canvas = Canvas((shot.viewport.width, shot.viewport.height))
        taken: list[tuple[float, float, float]] = []
        for index in in_view[depth[in_view].argsort()][:MOST_TAGS].tolist():
            number = int(players["body"][index]) - self._first_courier + 1
            name = say("courier", number=number) if number > 0 else names.get(int(players["id"][index]), "")
            right, up = (clip[index, :2] / depth[index]).tolist()
            x, y = (1 + right) * canvas.width / 2, (1 - up) * canvas.height / 2
            width = canvas.measure(name, _NAME, _WIDEST) + 2 * _PADDING
            if name and not any(abs(x - a) < (width + w) / 2 and abs(y - b) < _HEIGHT for a, b, w in taken):
                taken.append((x, y, width))
                opacity = min((FARTHEST - float(depth[index])) / FADES_OVER, 1)
                _draw(canvas, name, (x, y), width * bool(is_seen[index]), opacity)
        shot.overlay = joined(canvas.overlay(), shot.overlay)


def _draw(canvas: Canvas, name: str, foot: tuple[float, float], plate_width: float, opacity: float) -> None:
    (x, y), style = foot, _NAME if plate_width else _BARE_NAME
    with canvas.unmirrored():
        if plate_width:
            canvas.box(
                (x - plate_width / 2, y - _HEIGHT, plate_width, _HEIGHT), INK, 0.6 * opacity, _HEIGHT / 2
            )
        canvas.text(name, x, style.baseline(y - _HEIGHT / 2), style, CENTRE, opacity, _WIDEST)
