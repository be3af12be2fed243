"""Names for numpy array types. Shapes are given in docstrings, as `[n, 3]`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

as_int64: Any = np.int64
"""Widens an integer in a kernel, so that its callees compile for one width only. To mypy it is still an int."""
