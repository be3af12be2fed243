import pytest

from engine.app.stills import open_studio
from tests.render.sets import SIZE


@pytest.fixture(scope="module", params=["low", "medium", "high"])
def studio(request):
    with open_studio((SIZE, SIZE), request.param) as studio:
        yield studio
