from dataclasses import replace

import numpy as np
import pytest

from engine.app.stills import open_studio
from engine.render.outdoors.cell_table import FADE_FRAMES
from tests.render.sets import picture
from tests.render.yards import camera_at, outdoor_scene, yard

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
DOWN = (0, -1, -1e-3)


@pytest.fixture(scope="module")
def studio():
    with open_studio((32, 32), "low") as studio:
        yield studio


def shares(studio, height, chunks, patient=False):
    """Of the pixels that are red, green and blue, looking down at the middle of a yard."""
    pixels = picture(studio, outdoor_scene(camera_at((32, height, 32), DOWN, 10), 12, chunks, patient))
    return (pixels > 2 * np.median(pixels, axis=2, keepdims=True)).mean(axis=(0, 1))


def test_a_cell_fades_between_levels_with_no_gap_and_does_not_flicker(studio):
    chunks, near = [yard(tints=(RED, GREEN, BLUE))], studio.renderer.quality.detail_ranges[0]
    assert shares(studio, 100, chunks, patient=True).tolist() == [0, 0, 1]
    assert shares(studio, near + 0.1, chunks).tolist() == [0, 1, 0]
    frames = np.array([shares(studio, near - 0.1, chunks) for _ in range(FADE_FRAMES)])
    assert frames.sum(axis=1) == pytest.approx(1)
    assert frames[:, 0] == pytest.approx(np.arange(1, FADE_FRAMES + 1) / FADE_FRAMES, abs=0.03)
    assert shares(studio, near + 0.1, chunks).tolist() == [1, 0, 0]


def test_a_large_chunk_comes_in_slices_and_the_old_one_shows_until_it_is_whole(studio):
    from engine.render.outdoors.chunks import BYTES_A_FRAME

    old, new = yard(tints=[RED] * 3), yard(tints=[GREEN] * 3)
    new = replace(new, vertices=np.resize(new.vertices, 4 * BYTES_A_FRAME // new.vertices.itemsize))
    shares(studio, 5, [old], patient=True)
    scene, uploads, frames = outdoor_scene(camera_at((32, 5, 32), DOWN), 12, [new], patient=False), [], []
    for _ in range(3):
        uploads.append(studio.renderer.draw(scene, studio.target).uploaded_bytes)
    frames = np.array([shares(studio, 5, [new]) for _ in range(FADE_FRAMES + 2)])
    assert BYTES_A_FRAME <= min(uploads) <= max(uploads) < BYTES_A_FRAME + 8192
    assert frames[[0, -1]].tolist() == [[1, 0, 0], [0, 1, 0]]
    assert frames.sum(axis=1) == pytest.approx(1)


def test_a_disposable_chunk_shows_without_its_mesh_and_another_keeps_it(studio):
    kept, disposable = yard(tints=[RED] * 3), replace(yard(tints=[GREEN] * 3), disposable=True)
    shares(studio, 5, [kept], patient=True)
    shares(studio, 5, [disposable], patient=True)
    assert len(kept.vertices) == 72 and len(disposable.vertices) == len(disposable.triangles) == 0
    assert shares(studio, 5, [disposable]).tolist() == [0, 1, 0]


def test_objects_on_the_gpu_do_not_grow_while_chunks_come_and_go(studio):
    from OpenGL import GL

    def objects_after(columns):
        for column in columns:
            chunks = [yard(corner=(64 * (column + ahead), 0), lamps=[(0, 3, 0, 1, 5)]) for ahead in range(3)]
            scene = outdoor_scene(camera_at((64 * column, 5, 32), (1, 0, 0)), column, chunks, patient=False)
            for _ in range(3):
                studio.renderer.draw(scene, studio.target)
        for _ in range(2 * FADE_FRAMES):
            studio.renderer.draw(scene, studio.target)
        kinds = GL.glIsBuffer, GL.glIsVertexArray, GL.glIsTexture, GL.glIsFramebuffer, GL.glIsProgram
        return [sum(map(bool, map(exists, range(1, 2000)))) for exists in kinds]

    assert objects_after(range(10)) == objects_after(range(10, 35))


def test_only_a_chunk_that_comes_near_has_the_lamplight_worked_out_again(studio):
    def uploaded_at_night(chunks):
        scene = outdoor_scene(camera_at((32, 5, 32), DOWN), 22, chunks)
        return studio.renderer.draw(scene, studio.target).uploaded_bytes

    home, near, far = (yard(corner=(x, 0), lamps=[(x + 9, 3, 9, 1, 5)]) for x in (0, 64, 320))
    uploaded_at_night([home])
    assert uploaded_at_night([home, far]) < 2**20 < uploaded_at_night([home, far, near])


def test_a_lane_draws_only_what_it_shows(studio):
    houses = [(x, z, 2, 2, 4) for x in range(20, 44, 4) for z in range(4, 28, 4)]

    def triangles(wall_height):
        chunks = [yard([*houses, (10, 40, 44, 1, wall_height)])]
        scene = outdoor_scene(camera_at((32, 1.7, 46), (0, 0, -1)), 12, chunks)
        studio.renderer.draw(scene, studio.target)
        scene = replace(scene, outdoors=replace(scene.outdoors, patient=False))
        return min(studio.renderer.draw(scene, studio.target).triangles for _ in range(6))

    assert triangles(1) > 12 * len(houses) / 2
    assert triangles(5) < 3 * 12  # the ground, the wall and the sky
