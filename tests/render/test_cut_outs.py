from dataclasses import replace

from PIL import Image

from engine.app.stills import open_studio
from engine.assets.model import Material
from tests.render.sets import picture
from tests.render.yards import camera_at, outdoor_scene, yard

AIR, LEAF, SOLID = range(3)


def test_leaves_are_cut_out_and_part_before_the_camera(tmp_path):
    for name, opacity in (("air", 40), ("leaf", 200)):
        Image.new("L", (4, 4), opacity).save(tmp_path / f"{name}.png")
    maps = tmp_path / "air.png", tmp_path / "leaf.png", None
    materials = tuple(Material("green", colour=(0, 0.5, 0), opacity_map=each) for each in maps)

    def shows(layer, height):
        ground = yard()
        ground.vertices["layer"] = layer
        scene = outdoor_scene(camera_at((32, height, 32), (0, -1, -1e-3)), 12, [ground])
        scene = replace(scene, outdoors=replace(scene.outdoors, materials=materials))
        red, green, _ = picture(studio, scene)[8, 8].astype(int)
        return green > red + 60

    with open_studio((16, 16), "low") as studio:
        assert shows(LEAF, 18) and shows(SOLID, 0.4)
        assert not shows(AIR, 18) and not shows(LEAF, 0.8)
