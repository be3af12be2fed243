"""Plain operations on memory that the mixer's kernels need, and numba does not offer."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_COUNTER_BYTES = 8


@intrinsic
def as_pointer(_typing: Any, address: Any) -> Any:
    """An integer address as a pointer, for `numba.carray`."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(types.voidptr))

    return types.voidptr(address), generate


@intrinsic
def copy_items(_typing: Any, target: Any, _to: Any, source: Any, _start: Any, _count: Any) -> Any:
    """`target[to : to + count] = source[start : start + count]` as one `memcpy`, with no checks."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        into = builder.gep(context.make_array(target)(context, builder, arguments[0]).data, [arguments[1]])
        out_of = builder.gep(context.make_array(source)(context, builder, arguments[2]).data, [arguments[3]])
        cgutils.raw_memcpy(builder, into, out_of, arguments[4], target.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return types.void(target, types.intp, source, types.intp, types.intp), generate


@intrinsic
def publish(_typing: Any, counter: Any, _value: Any) -> Any:
    """Set `counter[0]`, an int64, so that a thread that `observe`s it also sees all earlier writes."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = context.make_array(counter)(context, builder, arguments[0]).data
        builder.store_atomic(arguments[1], pointer, "release", _COUNTER_BYTES)
        return context.get_dummy_value()

    return types.void(counter, types.int64), generate


@intrinsic
def observe(_typing: Any, counter: Any) -> Any:
    """Read a counter that another thread `publish`es."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = context.make_array(counter)(context, builder, arguments[0]).data
        return builder.load_atomic(pointer, "acquire", _COUNTER_BYTES)

    return types.int64(counter), generate
