import pytest

from game.shell.cli import main
from tests.running import CORRIDOR


@pytest.fixture
def game(capfd, tmp_path, monkeypatch):
    """Runs a command line in this process, in a folder that holds `corridor.txt`. Gives status, output, errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corridor.txt").write_text(CORRIDOR)

    def run(line):
        return main(line.split()), *capfd.readouterr()

    return run
