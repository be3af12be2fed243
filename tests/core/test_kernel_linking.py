import numba
import numpy as np
import pytest

from engine.core.kernels import kernel, unchecked


@kernel
def _checked(number):
    if number < 0:
        raise ValueError("negative", number)
    return number


@kernel
def _total(numbers):
    total = 0
    for number in numbers:
        total += _checked(number)
    return total


def test_a_callee_with_no_code_of_its_own_still_raises_and_is_counted_as_ready():
    total = unchecked(_total, np.zeros(0, np.int64))
    assert total(np.arange(5)) == 10
    assert _checked.is_ready
    with pytest.raises(ValueError, match="negative") as raised:
        total(np.array([1, -7]))
    assert raised.value.args[1] == -7


def test_a_users_own_numba_can_call_a_kernel_that_another_kernel_has_linked():
    assert kernel(lambda number: _checked(number) + 1)(2) == 3
    assert numba.njit(lambda number: _checked(number) * 2)(4) == 8
