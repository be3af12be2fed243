"""`docs/pipeline.md`, held against its own formulas, and those against the engine and the real shaders."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from docs.pipeline import pictures
from docs.pipeline.example import FOLDER, PIXEL, SIZE, banner_scene
from engine.anim.inspection import posed_positions
from engine.app.stills import open_studio
from engine.scene.study import FAINT_GAIN, Probe, Reading
from tests.running import ROOT

DOCS = ROOT / "docs"
VERTEX, CORNERS = 5, [2, 3, 5]
HINGE_WEIGHTS = np.array((0, 0, 0.25, 0.25, 0.75, 0.75, 1, 1))


def unit(vector):
    return vector / np.linalg.norm(vector)


def turn(degrees):
    return np.cos(np.radians(degrees)), np.sin(np.radians(degrees))


def by_hand():
    """Each row of the page's tables, from the file's text and the page's formulas alone. Only the gloss is asked."""
    text, rows = (FOLDER / "banner.dae").read_text(), {}

    def array(name, width):
        return np.array(re.search(rf'"{name}-array"[^>]*>([^<]*)', text)[1].split(), float).reshape(-1, width)

    written = array("positions", 3)
    bound = np.column_stack((written[:, [0, 2, 1]] * (0.01, 0.01, -0.01), np.ones(8)))
    cos, sin = turn(30)
    hinge = np.array(((1, 0, 0, 0), (0, cos, -sin, 1 - cos), (0, sin, cos, -sin), (0, 0, 0, 1)))
    skins = [weight * hinge + (1 - weight) * np.eye(4) for weight in HINGE_WEIGHTS]
    instance = np.array(((cos, 0, -sin, 0), (0, 1, 0, 0), (sin, 0, cos, -1), (0, 0, 0, 1)))
    posed = np.array([skin @ point for skin, point in zip(skins, bound, strict=True)])
    world, eye = posed @ instance.T, np.array((0, 1, 2))
    normals = np.array([(instance @ skin)[:3, 2] for skin in skins])
    x, y, z = (world[:, :3] - eye).T
    focal, near, far = 1 / np.tan(np.radians(25)), 0.1, 20
    clip = np.column_stack(
        (focal * x * 3 / 4, focal * y, (z * (far + near) + 2 * far * near) / (near - far), -z)
    )
    device = clip[:, :3] / clip[:, 3:]
    window = (device + 1) / 2 * (*SIZE, 1)
    rows |= {"As written": written[VERTEX], "As bound": bound[VERTEX, :3], "Hinge's matrix": hinge[:3]}
    rows |= {"Carried by the hinge": (hinge @ bound[VERTEX])[:3], "Posed": posed[VERTEX, :3]}
    rows |= {"Instance's matrix": instance[:3], "World": world[VERTEX, :3], "World normal": normals[VERTEX]}
    rows |= {
        "View": world[VERTEX, :3] - eye,
        "Clip": clip[VERTEX],
        "Device": device[VERTEX],
        "Window": window[VERTEX],
    }

    centre = (PIXEL[0] + 0.5, SIZE[1] - PIXEL[1] - 0.5)
    on_screen = np.linalg.solve(np.vstack((window[CORNERS, :2].T, np.ones(3))), (*centre, 1))
    shares = on_screen / clip[CORNERS, 3] / (on_screen / clip[CORNERS, 3]).sum()
    point, normal, uv = (
        shares @ world[CORNERS, :3],
        unit(shares @ normals[CORNERS]),
        shares @ array("uvs", 2)[CORNERS],
    )
    rows |= {"Pixel's centre": centre, "Shares on the screen": on_screen, "Shares in the world": shares}
    rows |= {
        "Depth": on_screen @ window[CORNERS, 2],
        "Point": point,
        "Normal": normal,
        "Texture coordinates": uv,
    }

    picture = Image.open(FOLDER / "banner.png")
    texel = np.array(picture.getpixel((int(uv[0] * picture.width), int((1 - uv[1]) * picture.height))))
    shade = texel / 255
    albedo = shade * (0.031 + shade * (0.613 + shade * 0.356))
    gloss = banner_scene().batches[0].model.parts[0].material.gloss
    distance = np.linalg.norm(offset := (-1.6, 0.1, 0.2) - point)
    to_light, to_eye = offset / distance, unit(eye - point)
    arriving = np.array((12, 11, 9)) * (1 - (distance / 10) ** 4) ** 2 / (1 + distance**2)
    facing, mirrored = normal @ to_light, 2 * (normal @ to_light) * normal - to_light
    ambient = albedo * (0.04 + 0.08 * (normal[1] + 1) / 2)
    diffuse = albedo * arriving * (facing + 0.07)
    specular = arriving * facing * gloss**2 * (mirrored @ to_eye) ** (4 + 124 * gloss**2)
    rows |= {"Texel": texel, "Albedo": albedo, "Gloss": gloss, "Distance": distance, "Arriving": arriving}
    rows |= {"To the light": to_light, "To the eye": to_eye, "Facing": facing, "Alignment": mirrored @ to_eye}
    rows |= {"Ambient": ambient, "Diffuse": diffuse, "Specular": specular}

    clear = np.exp(-0.05 * np.linalg.norm(eye - point))
    light = (ambient + diffuse + specular) * clear + np.array((0.02, 0.025, 0.035)) * (1 - clear)
    e = light * 0.8
    display = e * (1.0229 * e + 0.09483) / (e * (e + 0.21713) + 0.018508)
    return rows | {
        "Clearness": clear,
        "Light": light,
        "Exposed": e,
        "Display": display,
        "Stored": display * 255,
    }


@pytest.fixture(scope="module")
def studio():
    with open_studio(SIZE, "high") as studio:
        yield studio


def test_every_number_in_the_tables_follows_from_the_formulas():
    tables = re.findall(
        r"^\| ([^|]+) \| [^|]+ \| `([^|]+)` \|$", (DOCS / "pipeline.md").read_text(), re.MULTILINE
    )
    worked = by_hand()
    assert [name for name, _ in tables] == list(worked)
    for name, cell in tables:
        for written, value in zip(re.findall(r"-?[\d.]+", cell), np.ravel(worked[name]), strict=True):
            assert float(written) == round(value, len(written.partition(".")[2])), name
            assert abs(float(written) - value) < 0.001 or abs(value) > 10, name


def test_the_engine_moves_the_vertex_as_the_page_says():
    scene, worked = banner_scene(), by_hand()
    (batch,) = scene.batches
    mesh = batch.model.parts[0].mesh
    vertex = np.abs(mesh.positions - worked["As bound"]).sum(axis=1).argmin()
    posed = posed_positions(mesh, batch.palettes[0])[vertex]
    world = batch.transforms[0] @ (*posed, 1)
    assert mesh.positions[vertex] == pytest.approx(worked["As bound"], abs=1e-5)
    assert batch.palettes[0, 1] == pytest.approx(worked["Hinge's matrix"], abs=1e-5)
    assert posed == pytest.approx(worked["Posed"], abs=1e-5)
    assert scene.camera.world_to_clip @ (*world, 1) == pytest.approx(worked["Clip"], abs=1e-4)


def test_the_shaders_give_the_pixel_that_the_page_says(studio):
    def seen(reading):
        return np.array(
            studio.photograph(replace(banner_scene(), study=Probe(reading=reading))).getpixel(PIXEL)
        )

    def encoded(light):
        return 255 * (1.055 * np.minimum(light, 1) ** (1 / 2.4) - 0.055)

    worked = by_hand()
    assert studio.photograph(banner_scene()).getpixel(PIXEL) == pytest.approx(worked["Stored"], abs=1.1)
    assert seen(Reading.NORMALS) == pytest.approx((worked["Normal"] + 1) / 2 * 255, abs=1)
    assert seen(Reading.ALBEDO) == pytest.approx(encoded(worked["Albedo"]), abs=1)
    assert seen(Reading.DIFFUSE) == pytest.approx(encoded(0.8 * worked["Diffuse"]), abs=1)
    assert seen(Reading.AMBIENT) == pytest.approx(encoded(0.8 * FAINT_GAIN * worked["Ambient"]), abs=1)
    assert seen(Reading.SPECULAR) == pytest.approx(encoded(0.8 * FAINT_GAIN * worked["Specular"]), abs=1)


def test_the_banners_pictures_are_what_the_command_draws(studio):
    for name, drawn in pictures.banner_strips(studio).items():
        kept = np.asarray(Image.open(FOLDER / f"{name}.jpg"), float)
        assert np.abs(kept - np.asarray(drawn)).mean() < 2.5


def test_the_pictures_are_small():
    assert 0 < sum(file.stat().st_size for file in FOLDER.glob("*.*")) < 1_500_000


@pytest.mark.parametrize("page", ["pipeline.md", "lab.md", "viewer.md", "first-game.md"])
def test_links_lead_to_files_that_hold_what_they_name(page):
    links = re.findall(r"\[([^\]]*)\]\(([^)#]+)[^)]*\)", (DOCS / page).read_text())
    assert links
    for text, target in links:
        assert (DOCS / target).exists(), target
        if name := re.fullmatch(r"`(\w+)`", text):
            assert re.search(rf"\b{name[1]}[(:]", (DOCS / target).read_text()), (text, target)
