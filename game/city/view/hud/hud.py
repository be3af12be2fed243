"""`Hud`: follows the ticks, and puts each frame's overlay together."""

import math

from engine.assets.model import Model
from engine.sim.events import Events
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui.canvas import Canvas
from game.city.client import CityClient
from game.city.place_names import place_name
from game.city.rules.things.flight import launch, throwing_speed
from game.city.rules.things.kinds import KINDS
from game.city.rules.things.offers import Offer, rehearse_offers
from game.city.rules.things.stock import place_of
from game.city.view.hud import panels
from game.city.view.hud.guide import Advice, Guide
from game.city.view.hud.prompts import Prompt, around_player, offers_to, prompts_for
from game.city.view.shot import Shot
from game.city.view.things.outline import Outline

FADE = 8  # ticks
TITLE_SHOWN, TITLE_FADE = 5 * TICKS_PER_SECOND, TICKS_PER_SECOND
SETTLED = TICKS_PER_SECOND  # in a quarter, before it is named: a border may be crossed to and fro
STALE = 8  # ticks and frames together, after which what can be done is looked for again


class Hud:
    """An `Exhibit`. It reads only the client, and nothing in it fades by the clock, so a replay looks the same."""

    models: tuple[Model, ...] = ()

    def __init__(self, client: CityClient, detail: float) -> None:
        self._client, self._guide, self._ticks = client, Guide(client), 0
        self._here = self._named = ""  # the quarter that the player is in, and the last to be announced
        self._came = self._announced = self._idle = self._advised = 0  # ticks at which each last happened
        self._is_rehearsed, self._age, self._held = False, STALE, 0
        self._offered: list[Offer] = []
        self._prompts: list[Prompt] = []
        self._advice: Advice | None = None
        self._outline = Outline()

    def observe(self, events: Events) -> None:
        """Follow a tick."""
        self._ticks, self._age = self._ticks + 1, self._age + 1
        self._guide.observe(events)
        if sector := self._client.sector:
            here = place_name(self._client.plan, sector)
            if here != self._here:
                self._here, self._came = here, self._ticks
            if here != self._named and self._ticks - self._came >= SETTLED:
                self._named, self._announced = here, self._ticks

    def show(self, shot: Shot) -> None:
        """Draw it, unless the picture is not the player's own."""
        client, viewport = self._client, shot.viewport
        if not self._is_rehearsed and (around := around_player(client)):
            rehearse_offers(around)
            self._outline.show(shot, client.things, 0)
            self._is_rehearsed = True
        if not viewport.hud or viewport.cinematic or viewport.camera:
            return
        self._look_around(viewport.patient)
        canvas = Canvas((viewport.width, viewport.height))
        panels.draw_hour(canvas, client.hour)
        self._draw_title(canvas)
        self._draw_advice(canvas)
        self._draw_aim(canvas, shot)
        if to_take := next((offer.target for offer in self._offered if offer.deed == "take"), 0):
            self._outline.show(shot, client.things, to_take)
        if prompts := self._prompts:
            with canvas.faded(min((self._ticks - self._idle) / FADE, 1)):
                for prompt in prompts:
                    if prompt.mark:
                        panels.draw_mark(canvas, shot.camera, prompt.mark, prompt.key)
                panels.draw_prompts(canvas, prompts)
        else:
            self._idle = self._ticks
        shot.overlay = canvas.overlay()

    def _look_around(self, patient: bool) -> None:
        """Words may lag by a few frames, but not the sights of a throw."""
        client, had_held = self._client, self._held
        self._age, self._held = self._age + 1, int(client.player["holding"])
        if patient or had_held or self._held or self._age >= STALE:
            self._age, self._offered = 0, offers_to(client)
            self._prompts, self._advice = (
                prompts_for(client, self._offered),
                self._guide.advice(self._offered),
            )

    def _draw_title(self, canvas: Canvas) -> None:
        shown = self._ticks - self._announced
        if self._named and shown < TITLE_SHOWN:
            panels.draw_title(canvas, self._named, min(shown, TITLE_SHOWN - shown, TITLE_FADE) / TITLE_FADE)

    def _draw_advice(self, canvas: Canvas) -> None:
        advice, player = self._advice, self._client.player
        if advice is None:
            self._advised = self._ticks
            return
        bearing = None
        if advice.goal:
            east, south = advice.goal[0] - player["x"], advice.goal[1] - player["z"]
            bearing = math.radians(player["heading"]) - math.atan2(-south, east)
        with canvas.faded(min((self._ticks - self._advised) / FADE, 1)):
            panels.draw_advice(canvas, advice, bearing)

    def _draw_aim(self, canvas: Canvas, shot: Shot) -> None:
        throw = next((offer for offer in self._offered if offer.deed == "throw"), None)
        if throw is None:
            panels.draw_dot(canvas)
            return
        x, y, z = place_of(self._client.player)
        _, is_in_range = launch((x, y + 1.6, z), throw.place, throwing_speed(KINDS["mass"][throw.kind]))
        panels.draw_sights(canvas, shot.camera, throw.place, is_in_range)
