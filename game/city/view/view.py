"""Puts a frame of the city together: the camera, the sky and chunks round it, the crowd, and the exhibits."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.outdoors.relief import relief_around
from engine.scene.scene import Camera, Scene, Viewport
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from game.city.client import CityClient
from game.city.sounds.captions import CaptionExhibit
from game.city.view.camera import NEAR, Aim, FollowCamera
from game.city.view.clock_hands import ClockHands
from game.city.view.crowd.crowd import Crowd
from game.city.view.doves import Doves
from game.city.view.environs import Environs
from game.city.view.flight import Flight
from game.city.view.hud.hud import Hud
from game.city.view.masonry import MasonryExhibit
from game.city.view.name_tags import NameTags
from game.city.view.shot import Exhibit, Shot
from game.city.view.things.exhibit import ThingsExhibit
from game.city.view.wayfarers import Wayfarers
from game.common.camera import eased

EXHIBITS: list[Callable[[CityClient, float], Exhibit]] = [
    MasonryExhibit,
    ThingsExhibit,
    ClockHands,
    Doves,
    Wayfarers,
    Hud,
    CaptionExhibit,
    NameTags,
]

ADAPTING_SECONDS = 1.2
HIDDEN_WITHIN = 0.6  # metres from the camera, which would show the inside of the player's head


class CityView:
    """An `engine.app.game.View` of what a client knows."""

    def __init__(self, client: CityClient, detail: float) -> None:
        self._client, self._crowd = client, Crowd(detail)
        self._environs = Environs(client.plan, detail, client.sectors)
        self._exhibits = [make(client, detail) for make in EXHIBITS]
        self.models = [*self._crowd.models, *(model for each in self._exhibits for model in each.models)]
        self._follower, self._ticks_shown = FollowCamera(), 0
        self._enclosure, self._adapted_at = 0.0, -math.inf

    def observe(self, events: Events) -> None:
        """Catch up with the tick that has just run, or with a jump."""
        aim, has_jumped = _aim_of(self._client.player), len(events) > 0 and events["kind"][0] == JUMPED
        self._ticks_shown += 1
        relief = relief_around(self._environs.chunks, (aim.x, 0, aim.z))
        self._follower.follow(self._client.land, relief, aim, snap=has_jumped)
        self._follower.feel(events, aim)
        for exhibit in self._exhibits:
            exhibit.observe(events)

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The frame `blend` (0 to 1) of the way from the tick before to the last."""
        client, crowd, seconds = self._client, self._crowd, (self._ticks_shown - 1 + blend) * TICK
        people, ticks = client.people_at(blend), client.tick - 1 + blend
        aim = _aim_of(people[0])
        camera, outdoors = self._vantage(aim, blend, seconds, viewport)
        shot = Shot(viewport, camera, outdoors.sight(camera), outdoors.sky, blend, ticks, people, crowd)
        is_in_the_way = math.dist(camera.eye, (aim.x, people[0]["y"] + 1.5, aim.z)) < HIDDEN_WITHIN
        hidden_id = int(people[0]["id"]) if is_in_the_way else 0
        shot.batches += crowd.batches(people, client.land, ticks, camera.eye, shot.sight, hidden_id)
        shot.sprites.append(crowd.sprites)
        for exhibit in self._exhibits:
            exhibit.show(shot)
        return Scene(
            camera,
            batches=shot.batches,
            lights=shot.lights,
            sprites=np.concatenate(shot.sprites),
            overlay=shot.overlay if viewport.hud else None,
            atmosphere=outdoors.sky.atmosphere,
            grade=outdoors.sky.grade_within(self._adapted(camera, outdoors, seconds)),
            time=seconds,
            outdoors=outdoors,
        )

    def _adapted(self, camera: Camera, outdoors: Outdoors, seconds: float) -> float:
        """The enclosure that the eye has grown used to."""
        here = relief_around(outdoors.chunks, camera.eye).enclosure(camera.eye)
        elapsed, self._adapted_at = abs(seconds - self._adapted_at), seconds
        self._enclosure = eased(self._enclosure, here, elapsed / ADAPTING_SECONDS)
        return self._enclosure

    @cached_property
    def _flight(self) -> Flight:
        return Flight(self._client.plan)

    def _vantage(self, aim: Aim, blend: float, seconds: float, viewport: Viewport) -> tuple[Camera, Outdoors]:
        """The player's camera comes second, since it must keep out of the chunks round the player."""
        aspect, far, hours = viewport.width / viewport.height, self._environs.horizon, self._client.hours
        if viewport.camera:
            camera = replace(viewport.camera, near=max(viewport.camera.near, NEAR), far=far)
        elif viewport.cinematic:
            camera = self._flight.camera(seconds, aspect, far, mirrored=audience.right_to_left)
        else:
            heading = math.radians(aim.heading)
            forward = math.cos(heading), 0, -math.sin(heading)
            outdoors = self._environs.outdoors((aim.x, 0, aim.z), hours, viewport.patient, forward)
            relief, lens = (
                relief_around(outdoors.chunks, (aim.x, 0, aim.z)),
                (aspect, audience.field_of_view, far),
            )
            return self._follower.camera(self._client.land, relief, aim, blend, lens), outdoors
        return camera, self._environs.outdoors(camera.eye, hours, viewport.patient, camera.forward)


def _aim_of(person: Any) -> Aim:
    return Aim(float(person["x"]), float(person["z"]), float(person["heading"]), float(person["pitch"]))
