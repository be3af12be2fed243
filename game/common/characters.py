"""Animated characters, from their files to the renderer's batches, each at the detail that it deserves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.anim.animator import LAYER, Animator
from engine.assets.loading import load_model
from engine.assets.model import Model, Skeleton
from engine.core.arrays import Array, Bools, Bytes, Floats, Ints
from engine.core.files import asset_path
from engine.core.kernels import kernel
from engine.scene.batch import Batch
from game.common.motion import FIGURE, LAYERS, MOVES, Figure, stack_layers

LEVELS = 3
LEVEL_REACH = (7.0, 18.0)  # metres out to which the finest and the middle meshes are used, at a detail of 1
TRIANGLE_BUDGET = 450_000  # at a detail of 1; it falls with the cube, to 12,000 at 0.3
HERO = 0  # the row that is always posed, and never drawn with the coarsest mesh

# A character's figures are sorted into groups: solid by level, ghostly by level, and a hidden hero.
_HIDDEN = 2 * LEVELS
_GROUPS = _HIDDEN + 1
_BUDGET_TRIES, _REACH_KEPT = 10, 0.75


def character_model(name: str, level: int) -> Model:
    """A character, or something that one wears, at a level of detail: 0 is the finest."""
    return load_model(asset_path("models", "characters", f"{name}_{level}.dae" if level else f"{name}.dae"))


class Character:
    """The meshes and clips in `models/characters/NAME.dae`, `NAME_1.dae` and `NAME_2.dae`."""

    def __init__(self, name: str) -> None:
        self.levels = [character_model(name, level) for level in range(LEVELS)]
        skeleton, clips = self.levels[0].skeleton, self.levels[0].clips
        if skeleton is None:
            raise ValueError(f"the character {name} has no skeleton")
        self.skeleton = skeleton
        self.triangles = [sum(len(part.mesh.triangles) for part in level.parts) for level in self.levels]
        indices = {clip.name: index for index, clip in enumerate(clips)}
        # Where a character lacks a variant, such as `walk_90`, its plain clip serves.
        self.clips = [indices[move if move in indices else move.partition("_")[0]] for move in MOVES]
        self.durations = [clips[index].duration for index in self.clips]
        upper_body, left, right = (
            _branch(skeleton, root) for root in ("spine", "collar_left", "collar_right")
        )
        masks = (upper_body & ~left & ~right, left | right, right, upper_body)
        self.animator = Animator(skeleton, clips, masks)

    def joint(self, name: str) -> tuple[int, Floats]:
        """A joint's row in the palette, and where it lies in the bind pose."""
        row = self.skeleton.palette_joints.tolist().index(self.skeleton.names.index(name))
        inverse_bind = self.skeleton.inverse_binds[row]
        return row, np.linalg.solve(inverse_bind[:, :3], -inverse_bind[:, 3])


def _branch(skeleton: Skeleton, root: str) -> Bools:
    """Which joints are `root`, or hang from it."""
    inside = np.array(skeleton.names) == root
    for joint, parent in enumerate(skeleton.parents):
        inside[joint] |= parent >= 0 and inside[parent]
    return inside


class _Repertoire(NamedTuple):
    """By character."""

    triangles: Ints  # [characters, LEVELS]
    clips: Ints  # [characters, MOVES]
    durations: Floats  # [characters, MOVES]


class _Stage(NamedTuple):
    """The cast, and one frame's buffers. The last three are in the order of drawing."""

    characters: Bytes
    ghosts: Bools
    distances: Floats
    groups: Ints
    transforms: Floats
    tints: Floats
    layers: Array


class Cast:
    """Draws a table of figures, each as one of a few characters with the same number of joints."""

    def __init__(self, names: Sequence[str]) -> None:
        self.characters = [Character(name) for name in names]
        self._repertoire = _Repertoire(
            np.array([character.triangles for character in self.characters], np.int64),
            np.array([character.clips for character in self.characters], np.int32),
            np.array([character.durations for character in self.characters], np.float32),
        )
        self._ends = np.zeros(len(names) * _GROUPS, np.int64)
        self.assign([0], [False])

    def assign(self, characters: ArrayLike, ghosts: ArrayLike) -> None:
        """Say which character plays each row of figures from now on, and which rows are ghosts."""
        characters, count = np.array(characters, np.uint8), np.size(characters)
        if count == 0 or characters.max() >= len(self.characters):
            raise ValueError("there must be a hero, and a character for every row")
        self._palettes = np.zeros((count, self.characters[0].animator.palette_rows, 3, 4), np.float32)
        self._hero_slot = 0
        self._stage = _Stage(
            characters.reshape(count),
            np.array(ghosts, np.bool_).reshape(count),
            np.zeros(count, np.float32),
            np.zeros(count, np.int64),
            np.zeros((count, 3, 4), np.float32),
            np.zeros((count, 4), np.float32),
            np.zeros((count, LAYERS), LAYER),
        )

    def batches(self, figures: Array, shown: Bools, eye: ArrayLike, detail: float) -> list[Batch]:
        """The shown figures, posed. The batches' arrays are reused by the next call.

        `detail` scales the distances from `eye` at which coarser meshes take over. They shrink further
        if a crowd would pass the triangle budget.
        """
        stage, shown = self._stage, np.ascontiguousarray(shown, np.bool_)
        if figures.dtype != FIGURE or not figures.shape == shown.shape == stage.characters.shape:
            raise ValueError("figures and shown need one row for each that was assigned")
        eye_x, _, eye_z = np.asarray(eye, float).tolist()
        self._hero_slot = _arrange(
            figures, shown, eye_x, eye_z, float(detail), self._repertoire, stage, self._ends
        )
        bounds, batches = [0, *self._ends.tolist()], []
        for index, character in enumerate(self.characters):
            edges = bounds[index * _GROUPS : (index + 1) * _GROUPS + 1]
            if edges[0] == edges[-1]:
                continue
            character.animator.pose(stage.layers[edges[0] : edges[-1]], self._palettes[edges[0] : edges[-1]])
            for group in range(_HIDDEN):
                if edges[group] < edges[group + 1]:
                    slots, model = slice(edges[group], edges[group + 1]), character.levels[group % LEVELS]
                    arrays = stage.transforms[slots], stage.tints[slots], self._palettes[slots]
                    batches.append(
                        Batch(model, *arrays, ghost=group >= LEVELS, casts_shadow=group < LEVELS - 1)
                    )
        return batches

    def worn(self, character: int, gear: Model) -> list[Batch]:
        """`gear`, which is on a character's rig, on each solid figure of that character in the last batches."""
        first = character * _GROUPS
        slots = slice(self._ends[first - 1] if character else 0, self._ends[first + LEVELS - 1])
        if slots.start == slots.stop:
            return []
        return [Batch(gear, self._stage.transforms[slots], self._stage.tints[slots], self._palettes[slots])]

    def hero(self) -> tuple[Floats, Floats]:
        """The hero's transform and palette in the last batches. Changing them changes what is drawn."""
        return self._stage.transforms[self._hero_slot], self._palettes[self._hero_slot]


@kernel(_nrt=False)
def _arrange(
    figures: Array,
    shown: Bools,
    eye_x: float,
    eye_z: float,
    detail: float,
    repertoire: _Repertoire,
    stage: _Stage,
    ends: Ints,
) -> int:
    """Counting-sorts the shown into groups, and notes where each group `ends`. Returns the hero's slot."""
    for row in range(len(figures)):
        across, along = figures[row]["x"] - eye_x, figures[row]["z"] - eye_z
        stage.distances[row] = math.sqrt(across * across + along * along)
    reach = detail
    for _ in range(_BUDGET_TRIES):
        if _choose_groups(shown, reach, repertoire, stage) <= TRIANGLE_BUDGET * detail**3:
            break
        reach *= _REACH_KEPT

    for group in range(len(ends)):
        ends[group] = 0
    for group in stage.groups:
        if group >= 0:
            ends[group] += 1
    start = 0
    for group in range(len(ends)):
        ends[group], start = start, start + ends[group]

    hero_slot = ends[stage.groups[HERO]]
    for row in range(len(figures)):
        if stage.groups[row] >= 0:
            slot, character = ends[stage.groups[row]], stage.characters[row]
            ends[stage.groups[row]] += 1
            _place(figures[row], stage.transforms[slot], stage.tints[slot])
            clips, durations = repertoire.clips[character], repertoire.durations[character]
            stack_layers(figures[row], clips, durations, stage.layers[slot])
    return hero_slot


@kernel(_nrt=False)
def _choose_groups(shown: Bools, reach: float, repertoire: _Repertoire, stage: _Stage) -> int:
    """Gives each row its group, or -1, and returns the triangles that they would draw."""
    triangles = 0
    for row in range(len(shown)):
        character, distance = stage.characters[row], stage.distances[row]
        level = int(distance > LEVEL_REACH[0] * reach) + int(
            distance > LEVEL_REACH[1] * reach and row != HERO
        )
        if shown[row]:
            stage.groups[row] = character * _GROUPS + LEVELS * stage.ghosts[row] + level
            triangles += repertoire.triangles[character, level]
        else:
            stage.groups[row] = character * _GROUPS + _HIDDEN if row == HERO else -1
    return triangles


@kernel(_nrt=False)
def _place(figure: Figure, transform: Floats, tint: Floats) -> None:
    heading, size = math.radians(figure["heading"]), figure["size"]
    sine, cosine = math.sin(heading) * size, math.cos(heading) * size
    transform[0, 0], transform[0, 2], transform[0, 3] = -sine, cosine, figure["x"]
    transform[1, 1] = size
    transform[2, 0], transform[2, 2], transform[2, 3] = -cosine, -sine, figure["z"]
    tint[0], tint[1], tint[2], tint[3] = figure["red"], figure["green"], figure["blue"], figure["alpha"]
