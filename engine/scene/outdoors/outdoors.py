"""The part of a scene that is under the sky."""

from dataclasses import dataclass

from engine.assets.model import Material
from engine.scene.outdoors.chunk import Chunk
from engine.scene.outdoors.sky import Sky
from engine.scene.outdoors.skyline import sight_among
from engine.scene.scene import Camera
from engine.scene.sight import Sight


@dataclass(frozen=True, eq=False)
class Outdoors:
    """With one in a scene, sun, moon, sky and the chunks' lamps light its batches, and it has no `scenery`."""

    sky: Sky
    # Give a new tuple to change them. One takes the place of another that has its `corner`.
    chunks: tuple[Chunk, ...] = ()
    materials: tuple[Material, ...] = ()  # the layers that vertices name; the first frame's stay for good
    patient: bool = False  # the frame waits for every upload and shadow map, as after a jump
    cloudiness: float = 0.35  # 0 to 1

    def sight(self, camera: Camera) -> Sight:
        """What a camera can see of it. Asking again for the same camera costs nothing."""
        return sight_among(camera, self.chunks)
