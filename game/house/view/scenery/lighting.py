"""Lights each space with a few pools of moonlight, flame and red glass, and leaves darkness between.

Every light comes with the prop that gives it. Green belongs to the exit alone.
"""

from dataclasses import dataclass
from random import Random

from game.house.view.scenery import lights
from game.house.view.scenery.furnishing import Furniture
from game.house.view.scenery.lamp_list import LampList
from game.house.view.scenery.lights import Source
from game.house.view.scenery.measures import CEILING, SKYLIGHT
from game.house.view.scenery.props import Pose, PropList, poses_of
from game.house.view.scenery.site import BAY, Site, Space
from game.house.view.scenery.trim import Gap
from game.house.view.scenery.wall_space import Spot, WallSpace

# Areas, in tiles.
SMALLEST_LIT_SPACE = 6
FLOOR_PER_SCONCE = 22
FLOOR_FOR_TWO_WINDOWS = 40
FLOOR_FOR_TWO_FIRES = 48  # a smaller room with a fireplace has no chandelier

# Metres from the nearest lamp, beyond which a place is given one.
DARK_WALL, DIM_WALL, DARK_TABLE = 3.0, 2.0, 2.0

HEADROOM = 2.0  # metres: no lamp hangs over anything taller
HALL_MOODS = ("hanging_lantern", None, "red_hanging_lantern")  # with no lantern, the moon
FIREPLACE_CHANCE, RED_CHANCE = 0.85, 0.55


@dataclass
class Lighting:
    """Adds lights to `lamps`, and the props that give them to `props`."""

    site: Site
    wall_space: WallSpace
    furniture: Furniture
    props: PropList
    lamps: LampList
    chance: Random

    def mark_exit(self) -> None:
        """Build a blazing portal on each side of the exit that can be walked up to."""
        sides = self.site.faces.chosen((self.site.faces.backs == self.site.plan.exit).all(1))
        for pose, (x, y) in zip(poses_of(sides), sides.fronts.tolist(), strict=True):
            self.lamps.add(self.site.space_at(x, y), lights.EXIT, pose)
            if len(sides.middles) == 1:
                self.props.add("way_out", pose)
            else:  # they must not meet inside the tile, nor lie in one plane where they cross at its corners
                self.props.add("shallow_way_out", pose, height=0.003 * (pose.facing % 2))

    def mark_relic(self) -> None:
        """Lay the relic's dais in a pool of light, and the rims of its plates."""
        if relic := self.site.plan.relic:
            self.props.add("relic_dais", Pose(*relic))
            self.lamps.add(self.site.space_at(*relic), lights.RELIC, Pose(*relic))
        for plate in self.site.plan.plates:
            self.props.add("plate_rim", Pose(*plate))

    def light(self, space: Space) -> None:
        """Light a room or a length of hallway."""
        if space.rect.area >= SMALLEST_LIT_SPACE:
            (self._light_hallway if space.is_hallway else self._light_room)(space)

    def _light_room(self, space: Space) -> None:
        """Moonlight, then a key light, then candles and sconces in what is still dark."""
        bays = self._bays(space, headroom=HEADROOM)
        if not self._open_window(space):
            bays = self._open_skylight(space, avoiding=bays)
        elif space.rect.area >= FLOOR_FOR_TWO_WINDOWS:
            self._open_window(space)
        has_fire = self.chance.random() < FIREPLACE_CHANCE and self._kindle_fireplace(space)
        if bays and (not has_fire or space.rect.area >= FLOOR_FOR_TWO_FIRES):
            self._fit(space, space.style.chandelier, lights.CHANDELIER, bays[0])
        self._light_furniture(space)
        if self.chance.random() < RED_CHANCE:
            self._light_darkest_wall(space, "red_wall_lantern", lights.RED_SCONCE, DIM_WALL)
        for _ in range(1 + space.rect.area // FLOOR_PER_SCONCE):
            self._light_darkest_wall(space, space.style.sconce, lights.SCONCE, DARK_WALL)

    def _light_hallway(self, space: Space) -> None:
        """Counting from where the player starts, lengths of hallway are lit warm, then cool, then red."""
        from_start = abs(space.number - self.site.space_at(*self.site.plan.spawn).number)
        lantern, bays = HALL_MOODS[from_start % len(HALL_MOODS)], self._bays(space, headroom=HEADROOM)
        glazed = self._glaze_dead_end(space)
        if lantern and bays:
            self._fit(space, lantern, lights.HALL_LANTERNS[lantern], bays[0])
        elif not glazed and not self._open_window(space):
            self._open_skylight(space, avoiding=[])
        self._light_darkest_wall(space, space.style.sconce, lights.SCONCE, DARK_WALL if lantern else DIM_WALL)

    def _bays(self, space: Space, headroom: float) -> list[Pose]:
        """Places on the ceiling, between joists, with nothing as tall as `headroom` beneath; middlemost first."""
        asides = (0, -BAY, BAY) if space.breadth >= 3 * BAY else (0,) if space.breadth >= BAY else ()
        places = [bay.moved(aside, 0) for bay in space.bays() for aside in asides]
        clear = [place for place in places if self.furniture.tallest_near(place, SKYLIGHT / 2) < headroom]
        return sorted(clear, key=lambda place: place.distance_to(space.rect.centre))

    def _open_skylight(self, space: Space, avoiding: list[Pose]) -> list[Pose]:
        """Let the moon in from above, sparing the first of `avoiding` if it can. Returns those that are left."""
        bays = self._bays(space, headroom=CEILING - 0.1)
        if choices := [bay for bay in bays if bay not in avoiding[:1]][:4] or bays:
            bay = self.chance.choice(choices) if avoiding else choices[0]
            self._fit(space, space.style.skylight, lights.SKY, bay)
            return [other for other in avoiding if other != bay]
        return avoiding

    def _open_window(self, space: Space) -> bool:
        """Cut a window toward the middle of an outer wall, if there is room."""
        spots = [spot for spot in self.wall_space.spots(space, 2, Gap.WINDOW) if spot.outer]
        spots.sort(key=lambda spot: spot.pose.distance_to(space.rect.centre) + 2 * self.chance.random())
        prop = space.style.windows[space.number % len(space.style.windows)]
        return bool(spots) and self._set_in_wall(space, prop, lights.WINDOW, spots[0])

    def _glaze_dead_end(self, space: Space) -> bool:
        """Close the view with stained glass, if a hallway ends at an outer wall."""
        for spot in self.wall_space.spots(space, 1, Gap.WINDOW):
            if spot.outer and spot.pose.facing % 2 == space.pose.facing:
                return self._set_in_wall(space, "stained_window", lights.STAINED_GLASS, spot)
        return False

    def _kindle_fireplace(self, space: Space) -> bool:
        """Build a fireplace near the middle of a wall and away from other light, if the style has them."""

        def merit(spot: Spot) -> float:
            return self.lamps.darkness(space, spot.pose) - spot.pose.distance_to(space.rect.centre)

        spots, prop = self.wall_space.spots(space, 2, Gap.DOOR), space.style.fireplace
        return bool(spots and prop and self._set_in_wall(space, prop, lights.HEARTH, max(spots, key=merit)))

    def _light_furniture(self, space: Space) -> None:
        """Light stoves, and stand candles and lamps on furniture that is in the dark."""
        for piece, pose in self.furniture.pieces.get(space.number, ()):
            if piece.fire:
                self.lamps.add(space, lights.STOVE._replace(offset=piece.fire), pose)
            elif piece.stand and self.lamps.darkness(space, pose) > DARK_TABLE:
                prop, source = self.chance.choice(list(lights.TABLE_LAMPS.items()))
                x, height, z = pose.point(*piece.stand)
                self._fit(space, prop, source, Pose(x, z), height)

    def _light_darkest_wall(self, space: Space, prop: str, source: Source, beyond: float) -> None:
        """Hang a lamp on the bare wall that is farthest from any, if that is `beyond` metres."""
        spots = {self.lamps.darkness(space, spot.pose): spot for spot in self.wall_space.spots(space)}
        darkest = max(spots, default=0)
        if darkest >= beyond and self._fit(space, prop, source, spots[darkest].pose):
            self.wall_space.take(spots[darkest])

    def _set_in_wall(self, space: Space, prop: str, source: Source, spot: Spot) -> bool:
        if fitted := self._fit(space, prop, source, spot.pose):
            self.wall_space.take(spot, margin=True)
        return fitted

    def _fit(self, space: Space, prop: str, source: Source, pose: Pose, height: float = 0.0) -> bool:
        """Place a prop and its light, unless there is too much light there already."""
        if fitted := self.lamps.add(space, source, pose, height):
            self.props.add(prop, pose, height)
        return fitted
