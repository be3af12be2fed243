"""A crowd in Panda3D, built from one of our models, and driven in the fastest way that still poses every copy.

Skinning is on the GPU. Panda3D's own C++ plays the clips, so no Python runs for any copy. Keys are blended
linearly, which is its cheapest way, and nothing is tested against the view. There is one light and no shadow.
"""

import math
from dataclasses import replace
from typing import Self

import numpy as np
from panda3d import core

from engine.assets.model import POSE_WIDTH, UNMOVED, Clip, Mesh, Model, Skeleton
from engine.assets.transforms import compose, mix_poses
from engine.core.arrays import Bools, Floats
from engine.scene.scene import Camera
from engine.sim.tick import TICK
from harness.scene import NotMeasurableError

LEAST_KEY_RATE = 30  # a second; Panda3D takes only evenly spaced keys
MOST_WEIGHTS, MOST_PALETTE_ROWS = 4, 240  # the palette has to fit in a shader's uniforms
TABLES = "ijkabchprxyz"  # scale, shear, rotation and translation

VERTEX_SHADER = """#version 330 core
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_TransformTable[ROWS];
in vec4 p3d_Vertex, transform_weight;
in vec3 p3d_Normal;
in uvec4 transform_index;
out vec3 normal;
void main() {
    mat4 skin = mat4(0);
    for (int i = 0; i < 4; i++) skin += p3d_TransformTable[transform_index[i]] * transform_weight[i];
    normal = mat3(skin) * p3d_Normal;
    gl_Position = p3d_ModelViewProjectionMatrix * (skin * p3d_Vertex);
}"""
FRAGMENT_SHADER = """#version 330 core
in vec3 normal;
out vec4 colour;
void main() { colour = vec4(vec3(0.6 + 0.4 * normalize(normal).y), 1); }"""


class PandaCrowd:
    """Copies placed by `transforms` `[n, 3, 4]`, which loop `clip` from their `phases` `[n]`, 0 to 1."""

    def __init__(
        self,
        model: Model,
        clip: Clip,
        transforms: Floats,
        phases: Floats,
        camera: Camera,
        size: tuple[int, int],
    ) -> None:
        assert model.skeleton
        self._engine, self._buffer = _open_buffer(size)
        self._clock = core.ClockObject.get_global_clock()
        self._clock.mode, self._clock.dt = core.ClockObject.M_non_real_time, TICK
        self._world = _world_seen_by(camera, self._buffer, len(model.skeleton.palette_joints))
        self._world.set_two_sided(any(part.material.two_sided for part in model.parts))

        skeleton, clip = _with_a_joint_for_each_row(model.skeleton, clip)
        original, animation = _character(model, skeleton), _animation(skeleton, clip)
        self._copies, self._controls = [], []
        for transform, phase in zip(transforms, phases, strict=True):
            copy = original.copy_to(self._world)
            copy.set_mat(_matrix(transform))
            bundle = copy.node().get_bundle(0)
            bundle.set_blend_type(core.PartBundle.BT_linear)
            bundle.set_frame_blend_flag(True)
            control = bundle.bind_anim(animation)
            control.pose(phase * animation.get_num_frames())
            control.loop(False)
            self._copies.append(copy)
            self._controls.append(control)
        self._began = self._clock.frame_time
        self.seconds = 0.0  # how long the clips had played when the last frame was drawn

    def draw_frames(self, frames: int) -> Self:
        """Each poses and draws every copy, and moves the clock on by a tick."""
        for _ in range(frames):
            self.seconds = self._clock.frame_time - self._began
            self._engine.render_frame()
        return self

    def palette(self, copy: int) -> Floats:
        """The matrices `[rows, 3, 4]` that a copy was last drawn with."""
        table = self._copies[copy].get_child(0).node().get_geom(0).get_vertex_data().get_transform_table()
        matrices = [core.Mat4() for _ in table.transforms]
        for row, matrix in zip(table.transforms, matrices, strict=True):
            row.get_matrix(matrix)
        return np.array(matrices, np.float32).transpose(0, 2, 1)[:, :3]

    def covered_pixels(self) -> Bools:
        """Where the last frame shows a copy, `[y, x]` from the top."""
        picture = self._buffer.get_screenshot()
        red = np.frombuffer(picture.get_ram_image_as("R"), np.uint8)
        return red.reshape(picture.get_y_size(), -1)[::-1] > 0

    def close(self) -> None:
        """Give up its context."""
        self._engine.remove_all_windows()


def _open_buffer(size: tuple[int, int]) -> tuple[core.GraphicsEngine, core.GraphicsOutput]:
    core.load_prc_file_data("", "gl-version 3 3\nnotify-level fatal\nsync-video false")
    engine = core.GraphicsEngine.get_global_ptr()
    pipe = core.GraphicsPipeSelection.get_global_ptr().make_module_pipe("p3headlessgl")
    layers = core.FrameBufferProperties()
    layers.rgb_color, layers.depth_bits = True, 24
    sides, no_window = core.WindowProperties.size(*size), core.GraphicsPipe.BF_refuse_window
    if not (buffer := pipe and engine.make_output(pipe, "crowd", 0, layers, sides, no_window)):
        raise NotMeasurableError("Panda3D cannot open OpenGL without a window")
    buffer.set_clear_color((0, 0, 0, 1))
    return engine, buffer


def _world_seen_by(camera: Camera, buffer: core.GraphicsOutput, palette_rows: int) -> core.NodePath:
    world, lens = core.NodePath("world"), core.MatrixLens()
    vertex_shader = VERTEX_SHADER.replace("ROWS", str(palette_rows))
    shading = core.ShaderAttrib.make(core.Shader.make(core.Shader.SL_GLSL, vertex_shader, FRAGMENT_SHADER))
    world.set_attrib(shading.set_flag(core.ShaderAttrib.F_hardware_skinning, True))
    world.set_bin("unsorted", 0)
    world.node().set_bounds(core.OmniBoundingVolume())
    world.node().set_final(True)
    lens.user_mat = _matrix(camera.world_to_clip)
    buffer.make_display_region().camera = world.attach_new_node(core.Camera("camera", lens))
    return world


def _matrix(ours: Floats) -> core.Mat4:
    """Panda3D's matrices act on row vectors."""
    square = np.eye(4)
    square[: len(ours)] = ours
    return core.Mat4(*square.T.ravel())


def _with_a_joint_for_each_row(skeleton: Skeleton, clip: Clip) -> tuple[Skeleton, Clip]:
    """Panda3D has one bind pose for a joint, so a joint that several skins share gets a still child for each."""
    rows, joints = skeleton.palette_joints.copy(), len(skeleton.parents)
    repeats = np.setdiff1d(np.arange(len(rows)), np.unique(rows, return_index=True)[1])
    parents = np.concatenate((skeleton.parents, rows[repeats]))
    rows[repeats] = joints + np.arange(len(repeats))
    still = np.broadcast_to(UNMOVED, (len(clip.times), len(repeats), POSE_WIDTH))
    return replace(skeleton, parents=parents, palette_joints=rows), replace(
        clip, poses=np.hstack((clip.poses, still))
    )


def _character(model: Model, skeleton: Skeleton) -> core.NodePath:
    character = core.Character("character")
    bundle = character.get_bundle(0)
    joints, binds = [core.PartGroup(bundle, "<skeleton>")], [core.Mat4.ident_mat()]
    for joint, parent in enumerate(skeleton.parents):
        # Panda3D takes a joint's inverse bind matrix from where the joint is first put.
        rows = np.flatnonzero(skeleton.palette_joints == joint)
        bind = core.invert(_matrix(skeleton.inverse_binds[rows[0]])) if len(rows) else binds[parent + 1]
        local = bind * core.invert(binds[parent + 1])
        joints.append(core.CharacterJoint(character, bundle, joints[parent + 1], _name(joint), local))
        binds.append(bind)

    table = core.TransformTable()
    for joint in skeleton.palette_joints:
        table.add_transform(core.JointVertexTransform(joints[joint + 1]))
    node, registered = core.GeomNode("skin"), core.TransformTable.register_table(table)
    for part in model.parts:
        node.add_geom(_geometry(part.mesh, registered))
    character.add_child(node)
    return core.NodePath(character)


def _name(joint: int) -> str:
    """Siblings are bound to their channels in the order of their names."""
    return f"{joint:05}"


def _geometry(mesh: Mesh, table: core.TransformTable) -> core.Geom:
    """Laid out just as Panda3D draws it, so that all copies share one buffer, and keep their own `table`."""
    assert mesh.joints is not None and mesh.weights is not None
    geom, weights = core.Geom, mesh.weights[:, :MOST_WEIGHTS]
    skin, skinning = core.GeomVertexArrayFormat(), core.GeomVertexAnimationSpec()
    skin.add_column("transform_weight", MOST_WEIGHTS, geom.NT_float32, geom.C_other)
    skin.add_column("transform_index", MOST_WEIGHTS, geom.NT_uint8, geom.C_index)
    skinning.set_hardware(MOST_WEIGHTS, True)
    layout = core.GeomVertexFormat(core.GeomVertexFormat.get_v3n3())
    layout.add_array(skin)
    layout.set_animation(skinning)

    vertices = core.GeomVertexData("skin", core.GeomVertexFormat.register_format(layout), geom.UH_static)
    vertices.set_transform_table(table)
    shares = np.ascontiguousarray(weights / weights.sum(axis=1, keepdims=True)).view(np.uint8)
    arrays = (mesh.positions, mesh.normals), (shares, mesh.joints[:, :MOST_WEIGHTS].astype(np.uint8))
    for index, columns in enumerate(arrays):
        vertices.modify_array_handle(index).set_data(np.hstack(columns).tobytes())
    triangles = core.GeomTriangles(geom.UH_static)
    triangles.set_index_type(geom.NT_uint32)
    triangles.modify_vertices().modify_handle().set_data(mesh.triangles.tobytes())
    geometry = core.Geom(vertices)
    geometry.add_primitive(triangles)
    return geometry


def _animation(skeleton: Skeleton, clip: Clip) -> core.AnimBundle:
    count = max(len(clip.times) - 1, math.ceil(clip.duration * LEAST_KEY_RATE))
    keys = np.interp(np.arange(count) * clip.duration / count, clip.times, np.arange(len(clip.times)))
    before = np.minimum(keys.astype(int), len(clip.times) - 2)
    matrices = compose(mix_poses(clip.poses[before], clip.poses[before + 1], (keys - before)[:, None]))

    animation = core.AnimBundle("character", count / clip.duration, count)
    channels = [core.AnimGroup(animation, "<skeleton>")]
    for joint, parent in enumerate(skeleton.parents):
        channels.append(core.AnimChannelMatrixXfmTable(channels[parent + 1], _name(joint)))
        components = np.array([_components(matrix) for matrix in matrices[:, joint]]).T
        for table, values in zip(TABLES, components.round(6), strict=True):
            moving = values if np.ptp(values) else values[:1]
            channels[-1].set_table(table, core.CPTA_float(core.PTA_float(moving.tolist())))
    return animation


def _components(matrix: Floats) -> list[float]:
    parts = [core.Vec3() for _ in range(4)]
    core.decompose_matrix(_matrix(matrix), *parts)
    return [value for part in parts for value in part]
