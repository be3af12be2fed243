"""The third job: from joints placed in their parents to the matrices that skin a mesh.

A product of matrices is a sum of one's rows or columns, each times a cell of the other: one instruction a term.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.typing import signature
from numba.extending import intrinsic

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel

Four = tuple[float, float, float, float]  # float32; tuples stay in registers
Three = tuple[float, float, float]


@kernel(_nrt=False)
def local_to_model(pose: Floats, parents: Ints, matrices: Floats) -> None:
    """Fill `matrices` `[joints + 1, column, 4]` with each joint's place in the model.

    Parents must come first. The last matrix is the identity, which a root has for its parent.
    """
    zero = np.float32(0)
    for joint in range(len(parents)):
        parent = parents[joint] if parents[joint] >= 0 else len(parents)
        axes, origin = _first_three(matrices, parent), _load(matrices, parent, 3)
        local = _local_columns(pose, joint)
        for column in range(3):
            _store(matrices, joint, column, _plus_shares((zero, zero, zero, zero), axes, local[column]))
        _store(matrices, joint, 3, _plus_shares(origin, axes, local[3]))


@kernel(_nrt=False)
def fill_palette(matrices: Floats, joints: Ints, inverse_binds: Floats, palette: Floats) -> None:
    """Fill `palette` `[rows, 3, 4]` with what takes a vertex from the bind pose to the posed model."""
    zero = np.float32(0)
    for index in range(len(joints)):
        joint, rows = np.uint64(joints[index]), _first_three(inverse_binds, index)
        for row in range(3):
            shares = matrices[joint, 0, row], matrices[joint, 1, row], matrices[joint, 2, row]
            _store(
                palette, index, row, _plus_shares((zero, zero, zero, matrices[joint, 3, row]), rows, shares)
            )


@kernel(_nrt=False, fastmath={"contract"}, forceinline=True)
def _local_columns(pose: Floats, joint: int) -> tuple[Three, Three, Three, Three]:
    """A joint's three axes and its place, in its parent."""
    x, y, z, w = pose[3, joint], pose[4, joint], pose[5, joint], pose[6, joint]
    wide, tall, deep = pose[7, joint], pose[8, joint], pose[9, joint]
    one = np.float32(1)
    twice = np.float32(2) / (x * x + y * y + z * z + w * w)  # which also makes the rotation unit length
    xx, yy, zz = x * x * twice, y * y * twice, z * z * twice
    xy, xz, yz = x * y * twice, x * z * twice, y * z * twice
    xw, yw, zw = x * w * twice, y * w * twice, z * w * twice
    return (
        ((one - yy - zz) * wide, (xy + zw) * wide, (xz - yw) * wide),
        ((xy - zw) * tall, (one - xx - zz) * tall, (yz + xw) * tall),
        ((xz + yw) * deep, (yz - xw) * deep, (one - xx - yy) * deep),
        (pose[0, joint], pose[1, joint], pose[2, joint]),
    )


@kernel(_nrt=False, forceinline=True)
def _first_three(matrices: Floats, index: int) -> tuple[Four, Four, Four]:
    return _load(matrices, index, 0), _load(matrices, index, 1), _load(matrices, index, 2)


@kernel(_nrt=False, forceinline=True)
def _load(matrices: Floats, index: int, line: int) -> Four:
    cells = matrices[np.uint64(index), line]
    return cells[0], cells[1], cells[2], cells[3]


@kernel(_nrt=False, forceinline=True)
def _store(matrices: Floats, index: int, line: int, four: Four) -> None:
    cells = matrices[np.uint64(index), line]
    cells[0], cells[1], cells[2], cells[3] = four


@intrinsic
def _plus_shares(_typing: Any, start: Any, fours: Any = None, shares: Any = None) -> Any:
    """`start + fours[0] * shares[0] + …`, four lanes at a time. numba makes vectors only of long loops."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def vector(lanes: list[Any]) -> Any:
            packed = ir.Constant(ir.VectorType(ir.FloatType(), 4), None)
            for lane, value in enumerate(lanes):
                packed = builder.insert_element(packed, value, cgutils.int32_t(lane))
            return packed

        first, terms, amounts = (cgutils.unpack_tuple(builder, each) for each in arguments)
        total = vector(first)
        for term, amount in zip(terms, amounts, strict=True):
            factors = vector(cgutils.unpack_tuple(builder, term)), vector([amount] * 4)
            total = builder.fadd(total, builder.fmul(*factors, flags=["contract"]), flags=["contract"])
        lanes = [builder.extract_element(total, cgutils.int32_t(lane)) for lane in range(4)]
        return cgutils.pack_array(builder, lanes)

    return signature(start, start, fours, shares), generate
