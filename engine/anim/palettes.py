"""The third job: from joints placed in their parents to the matrices that skin a mesh."""

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel

Row = tuple[float, float, float, float]
Matrix = tuple[Row, Row, Row]  # tuples stay in registers


@kernel(fastmath={"contract"})
def local_to_model(pose: Floats, parents: Ints, matrices: Floats) -> None:
    """Fill `matrices` `[joints, 3, 4]` with each joint's place in the model. Parents must come first."""
    for joint in range(len(parents)):
        matrix = _local_matrix(pose, joint)
        if parents[joint] >= 0:
            matrix = _product(_load(matrices, parents[joint]), matrix)
        _store(matrices, joint, matrix)


@kernel(fastmath={"contract"})
def fill_palette(matrices: Floats, joints: Ints, inverse_binds: Floats, palette: Floats) -> None:
    """Fill `palette` `[rows, 3, 4]` with what takes a vertex from the bind pose to the posed model."""
    for row in range(len(joints)):
        _store(palette, row, _product(_load(matrices, joints[row]), _load(inverse_binds, row)))


@kernel(fastmath={"contract"}, forceinline=True)
def _local_matrix(pose: Floats, joint: int) -> Matrix:
    x, y, z, w = pose[3, joint], pose[4, joint], pose[5, joint], pose[6, joint]
    wide, tall, deep = pose[7, joint], pose[8, joint], pose[9, joint]
    one = np.float32(1)
    twice = np.float32(2) / (x * x + y * y + z * z + w * w)  # which also makes the rotation unit length
    xx, yy, zz = x * x * twice, y * y * twice, z * z * twice
    xy, xz, yz = x * y * twice, x * z * twice, y * z * twice
    xw, yw, zw = x * w * twice, y * w * twice, z * w * twice
    return (
        ((one - yy - zz) * wide, (xy - zw) * tall, (xz + yw) * deep, pose[0, joint]),
        ((xy + zw) * wide, (one - xx - zz) * tall, (yz - xw) * deep, pose[1, joint]),
        ((xz - yw) * wide, (yz + xw) * tall, (one - xx - yy) * deep, pose[2, joint]),
    )


@kernel(fastmath={"contract"}, forceinline=True)
def _product(outer: Matrix, inner: Matrix) -> Matrix:
    return _row_times(outer[0], inner), _row_times(outer[1], inner), _row_times(outer[2], inner)


@kernel(fastmath={"contract"}, forceinline=True)
def _row_times(row: Row, matrix: Matrix) -> Row:
    top, middle, bottom = matrix
    return (
        row[0] * top[0] + row[1] * middle[0] + row[2] * bottom[0],
        row[0] * top[1] + row[1] * middle[1] + row[2] * bottom[1],
        row[0] * top[2] + row[1] * middle[2] + row[2] * bottom[2],
        row[0] * top[3] + row[1] * middle[3] + row[2] * bottom[3] + row[3],
    )


@kernel(forceinline=True)
def _load(matrices: Floats, index: int) -> Matrix:
    cells = matrices[index]
    return (
        (cells[0, 0], cells[0, 1], cells[0, 2], cells[0, 3]),
        (cells[1, 0], cells[1, 1], cells[1, 2], cells[1, 3]),
        (cells[2, 0], cells[2, 1], cells[2, 2], cells[2, 3]),
    )


@kernel(forceinline=True)
def _store(matrices: Floats, index: int, matrix: Matrix) -> None:
    for row in range(3):
        for column in range(4):
            matrices[index, row, column] = matrix[row][column]
