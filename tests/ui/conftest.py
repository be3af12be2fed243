from dataclasses import replace

import pytest

from engine.ui.audience import audience


@pytest.fixture(autouse=True)
def usual_audience():
    before = replace(audience)
    yield
    vars(audience).update(vars(before))
