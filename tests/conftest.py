import locale
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

from engine.ui.audience import audience

# Mesa hands out 4.5 when asked for 3.3, which would hide the use of later features.
os.environ["MESA_GL_VERSION_OVERRIDE"] = "3.3"
os.environ["MESA_GLSL_VERSION_OVERRIDE"] = "330"
os.environ["PYOPENGL_ERROR_CHECKING"] = "1"
os.environ["LC_ALL"] = "C.UTF-8"  # or the games would speak the language of whoever runs the tests
locale.setlocale(locale.LC_CTYPE, "C.UTF-8")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's test files, which are kept beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test files are not beside this checkout")
    return folder


@pytest.fixture
def display():
    """The name of a virtual X screen of this test's own."""
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder for settings and saves, and afterwards an audience that has chosen nothing."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("AFTERIMAGE_HOME", str(folder))
    yield folder
    audience.__init__()
