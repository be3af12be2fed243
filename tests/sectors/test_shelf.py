"""The file of a world's changes: kills, damage, full disks and other releases."""

import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from engine.core.errors import UserError
from engine.sectors.shelf import Shelf
from tests.running import ROOT

CARRIER = """
import os, pathlib, sys
from engine.sectors.shelf import Shelf
shelf = Shelf(pathlib.Path(sys.argv[1]))
for turn in range(10**6):
    shelf.put(f"room {turn % 9}", b"")
    shelf.put(f"room {(turn + 1) % 9}", b"jar" + os.urandom(30_000))
    shelf.commit()
    if turn == 0:
        shelf._writing.result()
        print(flush=True)
"""


def test_items_last_and_an_empty_one_is_removed(tmp_path):
    path = tmp_path / "new folder" / "world"
    for items in ({"a": b"1", "b": b"2"}, {"a": b""}):
        with closing(Shelf(path)) as shelf:
            for name, item in items.items():
                shelf.put(name, item)
                assert shelf.read(name) == item
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("SELECT name FROM items").fetchall() == [("b",)]
    with closing(Shelf(path)) as shelf:
        assert (shelf.read("a"), shelf.read("b")) == (b"", b"2")


@pytest.mark.parametrize("seconds", [0, 0.03, 0.07])
def test_after_a_kill_a_jar_that_was_being_carried_is_in_exactly_one_room(tmp_path, seconds):
    command = [sys.executable, "-c", CARRIER, tmp_path / "world"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as carrier:
        carrier.stdout.readline()
        time.sleep(seconds)
        carrier.kill()
    with closing(Shelf(tmp_path / "world")) as shelf:
        assert sum(shelf.read(f"room {room}").startswith(b"jar") for room in range(9)) == 1


def test_what_a_full_disk_refused_is_kept_and_written_later(tmp_path):
    shelf, item = Shelf(tmp_path / "world"), random.Random(0).randbytes(200_000)
    shelf._file.execute("PRAGMA max_page_count = 8")
    shelf.put("a", item)
    shelf.commit()
    shelf._writing.result(60)
    assert "full" in shelf.trouble and shelf.read("a") == item
    shelf._file.execute("PRAGMA max_page_count = 10000")
    shelf.close()
    assert shelf.trouble is None and not shelf._unwritten
    with closing(Shelf(tmp_path / "world")) as shelf:
        assert shelf.read("a") == item


def test_a_file_that_cannot_be_used_is_refused_and_left_alone(tmp_path):
    (tmp_path / "junk").write_bytes(b"not a database" * 99)
    with closing(sqlite3.connect(tmp_path / "later")) as file:
        file.execute("PRAGMA user_version = 2")
    with closing(Shelf(tmp_path / "open")):
        for name, cause in {"junk": "cannot be opened", "later": "version 2", "open": "in use"}.items():
            before = (tmp_path / name).stat().st_mtime_ns
            with pytest.raises(UserError, match=f"{name}.*{cause}"):
                Shelf(tmp_path / name)
            assert (tmp_path / name).stat().st_mtime_ns == before


@pytest.mark.parametrize("lost", [1, 100, 4096, 5000])
def test_a_file_that_was_cut_short_is_not_taken_for_a_new_one(tmp_path, lost):
    with closing(Shelf(path := tmp_path / "world")) as shelf:
        shelf.put("a", b"jar")
    path.write_bytes(left := path.read_bytes()[:-lost])
    with pytest.raises(UserError, match="cannot be opened"):
        Shelf(path)
    assert path.read_bytes() == left


def test_a_damaged_item_reads_as_none(tmp_path):
    with closing(Shelf(tmp_path / "world")) as shelf:
        for name in "abc":
            shelf.put(name, name.encode() * 99)
    with closing(sqlite3.connect(tmp_path / "world")) as file, file:
        file.execute("UPDATE items SET data = substr(data, 1, 9) WHERE name = 'a'")
        file.execute("UPDATE items SET data = 7 WHERE name = 'b'")
    with closing(Shelf(tmp_path / "world")) as shelf:
        assert [shelf.read(name) for name in "abc"] == [b"", b"", b"c" * 99]
        assert shelf.damaged == ["a", "b"]


def test_opening_writes_nothing_and_a_folder_at_fault_is_no_reason_to_start_afresh(tmp_path):
    Shelf(path := tmp_path / "world").close()
    before = path.read_bytes()
    Shelf(path).close()
    assert path.read_bytes() == before
    with pytest.raises(UserError, match="disk has room"):
        Shelf(path / "under a file")
