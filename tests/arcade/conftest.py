import pytest

from game.shell.cli import main

TINY = """\
<game version="1" title="Tiny">
  <has score="0"/>
  <key name="space"><add score="7"/></key>
  <key name="down"><lose/></key>
  <key name="up"><win pause="0"/></key>
  <type name="dot" symbol="o"><look><shape/></look></type>
  <level>o..</level>
  <level>.oo</level>
</game>
"""


@pytest.fixture
def run(capfd):
    """`python -m game`, in this process. It gives the exit status, and what was written to each stream."""

    def run(*words):
        return main([*map(str, words)]), *capfd.readouterr()

    return run


@pytest.fixture
def tiny(tmp_path):
    (path := tmp_path / "tiny.xml").write_text(TINY)
    return path
