import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.anim import Animator, model_info, swept_points
from tests.assets.small_files import SHOW, TRIANGLE, animation, document, geometry, posed, skin, source

MOVER = f"""<node id="mover"><translate sid="place">0 0 0</translate><rotate sid="spin">0 0 1 0</rotate>
    <matrix sid="frame">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>{SHOW}</node>"""
SKINNED = '<node><translate>50 50 50</translate><instance_controller url="#skin"/></node>'


def about_z(degrees):
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.array([(cosine, -sine, 0, 0), (sine, cosine, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)])


def shifted(x, y, z):
    return np.array([(1, 0, 0, x), (0, 1, 0, y), (0, 0, 1, z), (0, 0, 0, 1)])


def joint(name, y, inner=""):
    return f'<node id="id-{name}" sid="{name}" type="JOINT"><translate>0 {y} 0</translate>{inner}</node>'


@pytest.mark.parametrize("time", [0.1, 0.25, 0.5, 0.8])
def test_matrix_keys_turn_at_an_even_rate_without_shrinking(load, time):
    model = load(document(animation("mover/frame", [0, 1], [about_z(0), about_z(170)]), MOVER))
    assert_allclose(posed(model, time)[1], about_z(170 * time)[:3, 0], atol=1e-3)


@pytest.mark.parametrize("time", [0.125, 0.3, 0.71])
def test_an_angle_may_turn_several_times_between_two_keys(load, time):
    model = load(document(animation("mover/spin.ANGLE", [0, 1], [0, 720]), MOVER))
    assert_allclose(posed(model, time)[1], about_z(720 * time)[:3, 0], atol=1e-3)


@pytest.mark.parametrize(
    ("target", "values"),
    [
        ("place", [0, 0, 0, 0, 4, 0]),
        ("place.Y", [0, 4]),
        ("place(1)", [0, 4]),
        ("frame(3)(1)", [0, 4]),
        ("frame(1)(3)", [0, 4]),
        ("frame(7)", [0, 4]),
        ("place.G", [0, 4]),
        ("transform", [np.eye(4), shifted(0, 4, 0)]),
    ],
)
def test_a_channel_can_drive_a_whole_transform_or_one_value(load, target, values):
    model = load(document(animation(f"mover/{target}", [0, 2], values), MOVER))
    assert_allclose(posed(model, 0.5)[0], (0, 1, 0), atol=1e-6)


def test_channels_keep_their_own_keys_and_hold_outside_them(load):
    channels = animation("mover/place.X", [1, 2], [3, 5]) + animation(
        "mover/place.Y", [0, 1.5, 4], [0, 3, 0], name="up"
    )
    model = load(document(channels, MOVER))
    assert_allclose([posed(model, t)[0, :2] for t in (0.5, 1.5, 9)], [(3, 1), (4, 3), (5, 0)], atol=1e-5)
    assert model_info(model)["duration"] == 4


def test_steps_jump_at_their_keys(load):
    model = load(document(animation("mover/place.X", [0, 1, 2], [0, 5, 7], "STEP"), MOVER))
    assert_allclose([posed(model, time)[0, 0] for time in (0.99, 1, 1.99, 2)], [0, 5, 5, 7], atol=1e-5)


@pytest.mark.parametrize(
    ("curve", "entering", "leaving", "expected"),
    [
        ("BEZIER", [0, 0, 2 / 3, 1], [1 / 3, 0, 1, 1], lambda s: (s, 3 * s**2 - 2 * s**3)),
        ("BEZIER", [0, 1], [0, 1], lambda s: (s, 3 * s**2 - 2 * s**3)),
        ("BEZIER", [0, 0, 0, 2 / 3], [0, 1 / 3, 1, 1], lambda s: (s**3, s)),
        ("HERMITE", [0, 2], [0, 2], lambda s: (s, s**2)),
    ],
)
def test_curves_follow_their_tangents(load, curve, entering, leaving, expected):
    channel = animation("mover/place.X", [0, 1], [0, 1], curve, IN_TANGENT=entering, OUT_TANGENT=leaving)
    model = load(document(channel, MOVER))
    for time, value in map(expected, (0.45, 0.6, 0.85)):
        assert posed(model, time)[0, 0] == pytest.approx(value, abs=2e-3)


def test_clips_are_cut_from_the_timeline(load):
    clips = """<library_animation_clips>
        <animation_clip name="early" end="1"><instance_animation url="#move"/></animation_clip>
        <animation_clip name="late" start="2.5"><instance_animation url="#move"/></animation_clip>
        </library_animation_clips>"""
    model = load(document(animation("mover/place.X", [0, 4], [0, 8]) + clips, MOVER))
    assert [(clip.name, clip.duration) for clip in model.clips] == [("early", 1), ("late", 1.5)]
    assert posed(model, 0.5, clip=1)[0, 0] == pytest.approx(6)
    assert model_info(model)["duration"] == 4


def test_only_the_meshes_under_a_moving_node_move(load):
    nodes = f"<node><translate>0 0 7</translate>{SHOW}{MOVER}</node>"
    model = load(document(animation("mover/place.X", [0, 1], [0, 2]), nodes, "<up_axis>Z_UP</up_axis>"))
    assert_allclose(posed(model, 1)[[0, 3]], [(0, 7, 0), (2, 7, 0)], atol=1e-6)
    assert model_info(model, 1)["joints"] == 0


def test_skinning_follows_the_formula_of_the_specification(load):
    controller = skin(
        ["upper", "lower"],
        [[(0, 1)], [(0, 1), (1, 3)], [(-1, 1)]],
        inverse_binds=[shifted(0, -1, 0), about_z(90)],
        bind_shape=shifted(0, 0, 2),
    )
    model = load(document(controller, SKINNED + joint("upper", 3, joint("lower", 5)), '<unit meter="0.1"/>'))
    points = shifted(0, 0, 2) @ np.column_stack((TRIANGLE, np.ones(3))).T
    upper, lower = shifted(0, 3, 0) @ shifted(0, -1, 0) @ points, shifted(0, 8, 0) @ about_z(90) @ points
    expected = np.array([upper[:3, 0], upper[:3, 1] / 4 + lower[:3, 1] * 3 / 4, points[:3, 2]])
    assert_allclose(posed(model), expected / 10, atol=1e-6)


@pytest.mark.parametrize(("count", "width", "warned"), [(4, 4, False), (8, 8, False), (10, 8, True)])
def test_the_eight_heaviest_weights_are_kept(load, count, width, warned):
    names = [f"bone{index}" for index in range(count)]
    controller = skin(names, [[(index, index + 1) for index in range(count)]] * 3)
    model = load(document(controller, SKINNED + "".join(joint(name, y) for y, name in enumerate(names))))
    kept = np.arange(count)[-8:]
    assert posed(model)[0, 1] == pytest.approx(np.average(kept, weights=kept + 1))
    assert (model.parts[0].mesh.weights.shape[1], bool(model.warnings)) == (width, warned)


def test_the_skeleton_element_chooses_between_joints_of_one_name(load):
    instance = (
        '<node><instance_controller url="#skin"><skeleton>#second</skeleton></instance_controller></node>'
    )
    nodes = f'{instance}<node>{joint("bone", 1)}</node><node id="second">{joint("bone", 2)}</node>'
    assert posed(load(document(skin(["bone"], [[(0, 1)]] * 3), nodes)))[0, 1] == 2


def test_a_joint_that_the_scene_lacks_stays_still(load):
    model = load(document(skin(["bone", "lost"], [[(0, 1)], [(1, 1)], []]), SKINNED + joint("bone", 2)))
    assert_allclose(posed(model), [(0, 2, 0), *TRIANGLE[1:]])
    assert "lost" in model.warnings[0]
    assert model_info(model)["joints"] == 2


def test_a_channel_that_drives_no_transform_is_a_warning(load):
    model = load(document(animation("lamp/brightness", [0, 1], [0, 1]), MOVER))
    assert model.clips == ()
    assert "lamp/brightness" in model.warnings[0]
    assert model_info(model)["duration"] == 1


@pytest.mark.parametrize(
    ("curve", "expected"),
    [
        # The textbook bases, halfway between the second and third keys, and at the third.
        (
            "BSPLINE",
            {1.5: np.dot((0, 6, 0, 12), (1, 23, 23, 1)) / 48, 2: np.dot((6, 0, 12), (1, 4, 1)) / 6, 3: 12},
        ),
        ("CARDINAL", {1.5: np.dot((0, 6, 0, 12), (-1, 9, 9, -1)) / 16, 2: 0, 3: 12}),
    ],
)
def test_splines_need_no_tangents(load, curve, expected):
    model = load(document(animation("mover/place.X", [0, 1, 2, 3], [0, 6, 0, 12], curve), MOVER))
    assert {time: posed(model, time)[0, 0] for time in expected} == pytest.approx(expected, abs=5e-3)


def test_each_segment_has_its_own_interpolation(load):
    text = animation(
        "mover/place.X",
        [0, 1, 2, 3],
        [0, 2, 4, 5],
        "BEZIER",
        IN_TANGENT=[0, 2, 4, 5],
        OUT_TANGENT=[0, 2, 4, 5],
    )
    model = load(document(text.replace("BEZIER BEZIER BEZIER BEZIER", "LINEAR STEP BEZIER"), MOVER))
    assert_allclose([posed(model, time)[0, 0] for time in (0.25, 1.5, 2.25)], [0.5, 2, 4 + 5 / 32], atol=2e-3)


def test_a_target_may_pass_through_sids_and_ids_may_hold_dots(load):
    nodes = f'<node id="rig.X">{MOVER.replace("<node id", "<node sid")}</node>'
    assert posed(load(document(animation("rig.X/mover/place.Z", [0, 1], [0, 4]), nodes)), 0.5)[0, 2] == 2


def test_keys_before_time_zero_are_played(load):
    model = load(document(animation("mover/place.X", [-1, 1], [0, 4]), MOVER))
    assert (model.clips[0].start, posed(model, 0.5)[0, 0], model_info(model)["duration"]) == (-1, 1, 1)


def test_a_mesh_may_grow_from_a_scale_of_zero(load):
    nodes = f'<node id="seed"><scale sid="size">0 0 0</scale><node><translate>1 0 0</translate>{SHOW}</node></node>'
    model = load(document(animation("seed/size", [0, 1], [0, 0, 0, 4, 4, 4]), nodes))
    assert_allclose(posed(model, 0.5), np.add(TRIANGLE, (1, 0, 0)) * 2)


@pytest.mark.parametrize("nodes", [f"<node>%s{MOVER}</node>", MOVER.replace("<matrix", "%s<matrix")])
def test_shear_is_kept_above_and_on_a_moving_node(load, nodes):
    skew = np.eye(4) + np.outer((1, 0, 0, 0), (0, 1, 0, 0))
    model = load(
        document(animation("mover/spin.ANGLE", [0, 1], [0, 90]), nodes % "<skew>45 0 1 0 1 0 0</skew>")
    )
    matrix = skew @ about_z(60) if nodes.startswith("<node>") else about_z(60) @ skew
    assert_allclose(posed(model, 2 / 3), TRIANGLE @ matrix[:3, :3].T, atol=1e-3)
    assert model.warnings == ()


@pytest.mark.parametrize(
    ("channels", "warning"),
    [
        (animation("mover/frame(1)(0)", [0, 1], [0, 1]), "changing shear"),
        (animation("mover/frame", [0, 1], [np.eye(4), np.triu(np.ones((4, 4)))]), "changing shear"),
        (animation("mover/place.X", [0, 1], [0, 1], "BOUNCE"), "BOUNCE"),
        (animation("mover/place.X", [0, 1], [0, 1], "BEZIER", IN_TANGENT=[0], OUT_TANGENT=[]), "tangents"),
        (
            animation("mover/place.X", [0, 1], [0, 1]).replace("<sampler", '<sampler post_behavior="CYCLE"'),
            "CYCLE",
        ),
        (
            animation("mover/place.X", [0], [0]) + animation("mover/place.X", [0], [1], name="again"),
            "several",
        ),
    ],
    ids=["cell", "matrix", "interpolation", "tangents", "looping", "clash"],
)
def test_motion_that_is_not_as_written_is_a_warning(load, channels, warning):
    (given,) = load(document(channels, MOVER)).warnings
    assert warning in given


def test_animation_with_no_mesh_moves_its_joints(load):
    nodes = MOVER.replace(SHOW, joint("hand", 2))
    model = load(document(animation("mover/spin.ANGLE", [0, 3], [0, 90]), nodes, shape=""))
    assert model_info(model, 1) | {"warnings": 0} == {
        "triangles": 0,
        "joints": 0,
        "duration": 3,
        "size": [0, 0, 0],
        "warnings": 0,
    }
    assert "no mesh" in model.warnings[0]
    assert model.skeleton.names == ("mover", "hand")
    assert_allclose(Animator(model.skeleton, model.clips).joint_places(0, 3)[1, :, 3], (-2, 0, 0), atol=1e-6)
    assert_allclose(np.ptp(swept_points(model), axis=0), (2, 2, 0), atol=1e-6)


def test_animation_with_no_scene_still_has_a_duration(load):
    assert (
        model_info(load(f"<COLLADA>{animation('hips/place.X', [0, 2], [0, 1])}</COLLADA>"), 1)["duration"]
        == 2
    )


def test_each_copy_of_a_rig_follows_its_own_joints(load):
    rig = f'<library_nodes><node id="rig">{joint("bone", 1)}{SKINNED}</node></library_nodes>'
    nodes = "".join(
        f'<node><translate>{x} 0 0</translate><instance_node url="#rig"/></node>' for x in (10, 20)
    )
    model = load(document(rig + skin(["bone"], [[(0, 1)]] * 3), nodes))
    assert posed(model)[::3].tolist() == [[10, 1, 0], [20, 1, 0]]


def morphing(method):
    targets = geometry(np.multiply(TRIANGLE, 3), name="big") + geometry(
        np.add(TRIANGLE, (0, 0, 4)), name="far"
    )
    return f"""{targets}<library_controllers><controller id="face"><morph source="#shape" method="{method}">
        {source("shapes", ["big", "far"], array="IDREF_array")}{source("mix", [0.5, 0.25])}
        <targets><input semantic="MORPH_TARGET" source="#shapes"/>
        <input semantic="MORPH_WEIGHT" source="#mix"/></targets>
        </morph></controller></library_controllers>"""


@pytest.mark.parametrize(
    ("method", "scale"), [("NORMALIZED", 0.25 + 1.5 + 0.25), ("RELATIVE", 1 + 1.5 + 0.25)]
)
def test_a_morph_mixes_its_targets_by_their_weights(load, method, scale):
    model = load(document(morphing(method), '<node><instance_controller url="#face"/></node>'))
    assert_allclose(model.parts[0].mesh.positions, np.multiply(TRIANGLE, scale) + np.array((0, 0, 1)))
    assert model.warnings == ()


def test_a_skin_on_a_morph_moves_the_mixed_shape(load):
    controllers = morphing("NORMALIZED") + skin(["bone"], [[(0, 1)]] * 3, on="face")
    assert_allclose(
        posed(load(document(controllers, SKINNED + joint("bone", 2)))),
        np.add(np.multiply(TRIANGLE, 2), (0, 2, 1)),
    )
