"""Settings and saves, under every mishap that we can arrange."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.atomic import replacing, write_atomically
from engine.core.folders import log_folder, saves_folder, settings_folder
from engine.core.store import Store, Trouble
from engine.core.store_formats import CHECKED, EDITABLE
from tests.running import ROOT

both_forms = pytest.mark.parametrize("form", [EDITABLE, CHECKED], ids=["editable", "checked"])


class Progress(msgspec.Struct):
    level: int = 1
    name: str = ""
    lives: bytes = b""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "home" / "progress"


@pytest.fixture
def unprivileged():
    """A path for a user whom permissions bind, which root is not."""
    if sys.platform == "win32":
        pytest.skip("permissions differ there")
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, "progress")
    finally:
        os.seteuid(user)


def saved(path, form, value, version=1):
    store = Store(path, type(value), form, version)
    store.save(value)
    store.flush()
    return store


def kinds(store):
    return [notice.kind for notice in store.take_notices()]


def names(path):
    return sorted(file.name for file in path.parent.iterdir())


@both_forms
def test_the_last_of_many_saves_is_loaded_and_nothing_else_is_left(path, form):
    store, value = Store(path, Progress, form), Progress(name="שלום")
    assert store.load() is None
    for value.level in range(100):
        store.save(value)
    value.level = -1  # too late to be saved
    assert Store(path, Progress, form).load() == Progress(99, "שלום")
    assert (names(path), kinds(store)) == (["progress", "progress.spare"], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_an_edited_file_is_read_however_the_editor_saved_it(tmp_path, encoding):
    (path := tmp_path / "a.json").write_bytes(
        '{\r\n\t"Name": "JÜRGEN", "level": 3.0\r\n}\r\n'.encode(encoding)
    )
    assert Store(path, Progress, EDITABLE).load() == Progress(3, "jürgen")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{\n"level": 3\n"name": ""}', "line 3"),
        ('{"level": "high"}', "level"),
        ("", "line 1"),
        ("[" * 9**6, ""),
    ],
    ids=["comma", "type", "empty", "deep"],
)
def test_a_slip_in_an_edit_is_set_aside_with_its_cause_and_the_spare_is_used(path, text, said):
    store = saved(path, EDITABLE, Progress(7))
    path.write_text(text)
    assert store.load() == Progress(7)
    (notice,) = store.take_notices()
    assert (notice.kind, notice.path.read_text()) == (Trouble.RECOVERED, text)
    assert said in notice.cause
    assert (store.load(), kinds(store)) == (Progress(7), [])


def test_any_flipped_bit_or_cut_is_noticed_and_no_damaged_file_is_overwritten(path):
    store = saved(path, CHECKED, Progress(7))
    whole = path.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in range(len(whole))]
    damages = flipped + [whole[:length] for length in range(len(whole))]
    for damaged in damages:
        path.write_bytes(damaged)
        assert store.load() == Progress(7)
    assert [notice.path.read_bytes() for notice in store.take_notices()] == damages


@given(st.binary() | st.text('{}[]":,0e.-levlNaInfity\\ud8').map(str.encode))
def test_no_bytes_make_a_load_raise(tmp_path_factory, contents):
    (path := tmp_path_factory.mktemp("fuzz") / "a").write_bytes(contents)
    store = Store(path, Progress, EDITABLE)
    assert (store.load() is None) == (kinds(store) == [Trouble.SET_ASIDE])


@both_forms
def test_damage_is_set_aside_even_by_a_save_that_never_loaded(tmp_path, form):
    (path := tmp_path / "progress").write_bytes(b"oops")
    (notice,) = saved(path, form, Progress(2)).take_notices()
    assert (notice.kind, notice.path.read_bytes()) == (Trouble.SET_ASIDE, b"oops")
    assert Store(path, Progress, form).load() == Progress(2)


def test_contents_that_prove_unusable_are_set_aside_and_do_not_come_back(path):
    store = saved(path, EDITABLE, Progress(7))
    path.write_text('{"level": -5}')
    assert (store.set_aside(), store.set_aside(), store.load()) == (Progress(7), None, None)
    assert kinds(store) == [Trouble.RECOVERED, Trouble.SET_ASIDE]
    assert names(path) == ["progress.damaged-1", "progress.damaged-2", "progress.spare"]


@both_forms
def test_a_later_version_is_left_alone_and_an_earlier_one_opens(path, form):
    later = msgspec.defstruct("Later", [("level", list[int])])
    store = saved(path, form, Progress(4))
    assert Store(path, Progress, form, version=2).load() == Progress(4)
    path.write_bytes(contents := form.encode(later([1]), 2))
    store.save(Progress(5))
    store.flush()
    assert (kinds(store), path.read_bytes()) == ([Trouble.LATER_VERSION], contents)
    assert store.load() is None


def test_version_1_of_a_save_still_opens(tmp_path):
    (path := tmp_path / "a").write_bytes(
        b"afterimage save\n\x15\xae\x4a\xf4\x01\x00\x00\x00\x81\xa5level\x09"
    )
    assert Store(path, Progress, CHECKED).load() == Progress(9)


def test_a_file_that_could_not_be_read_is_never_replaced(unprivileged):
    store = saved(path := unprivileged, CHECKED, Progress(9))
    path.chmod(0)
    assert store.load() is None
    path.chmod(0o600)
    store.save(Progress(1))
    assert (Store(path, Progress, CHECKED).load(), kinds(store)) == (Progress(9), [Trouble.UNREADABLE])


def test_a_read_only_folder_is_said_once_and_saving_resumes(unprivileged):
    store = saved(path := unprivileged, CHECKED, Progress(9))
    path.parent.chmod(0o500)
    for level in (10, 11):
        store.save(Progress(level))
        assert store.load() == Progress(9)
    path.parent.chmod(0o700)
    store.save(Progress(12))
    assert (store.load(), kinds(store)) == (Progress(12), [Trouble.NOT_SAVED])


def test_the_limit_holds_both_ways(path):
    store = saved(path, EDITABLE, Progress(9))
    store.save(Progress(name="x" * EDITABLE.limit))
    assert (store.load(), kinds(store)) == (Progress(9), [Trouble.NOT_SAVED])
    os.truncate(path, 2**30)
    assert (store.load(), kinds(store), path.stat().st_size) == (None, [Trouble.UNREADABLE], 2**30)


PRELUDE = """
import itertools, os, sys, msgspec
from pathlib import Path
from engine.core.store_formats import CHECKED
from engine.core.store import Store
Progress = msgspec.defstruct("Progress", [("level", int), ("lives", bytes)])
store = Store(Path(sys.argv[1]), Progress, CHECKED)
"""
SAVE_FOR_EVER = """
for level in itertools.count(int(sys.argv[2])):
    store.save(Progress(level, bytes([level % 256]) * 300_000))
    store.flush()
    assert not store.take_notices()
    os.write(1, b"%d\\n" % level)
"""


def writer(script, *words):
    command = [sys.executable, "-c", PRELUDE + script, *map(str, words)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def test_a_kill_at_any_moment_loses_nothing_older_and_its_litter_is_swept(path):
    chance, store, level = random.Random(1), Store(path, Progress, CHECKED), 0
    for _ in range(25):
        with writer(SAVE_FOR_EVER, path, level + 1) as process:
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 0.01))
            process.kill()
            last_finished = int((first + process.stdout.read()).split()[-1])
        level = (value := store.load()).level
        assert level in (last_finished, last_finished + 1)
        assert (value.lives, kinds(store)) == (bytes([level % 256]) * 300_000, [])
    saved(path, CHECKED, Progress())
    assert names(path) == ["progress", "progress.spare"]


def test_two_processes_saving_at_once_leave_only_whole_files(path):
    store = Store(path, Progress, CHECKED)
    with writer(SAVE_FOR_EVER, path, 0) as one, writer(SAVE_FOR_EVER, path, 10**6) as other:
        try:
            for _ in range(40):
                assert one.stdout.readline() and other.stdout.readline()
                value = store.load()
                assert (value.lives, kinds(store)) == (bytes([value.level % 256]) * 300_000, [])
        finally:
            one.kill()
            other.kill()


def test_a_save_just_before_exit_is_finished(path):
    with writer("for level in range(9): store.save(Progress(level, bytes(9**7)))\nsys.exit()", path):
        pass
    assert Store(path, Progress, CHECKED).load().level == 8


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on file size to set")
def test_a_disk_that_fills_half_way_is_a_notice(path):
    store = saved(path, CHECKED, Progress(9))
    script = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
store.save(Progress(10, bytes(50_000)))
store.flush()
print(store.take_notices()[0].kind)
"""
    with writer(script, path) as process:
        assert process.stdout.read() == "not_saved\n"
    assert (store.load(), names(path)) == (Progress(9), ["progress", "progress.spare"])


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes differ there")
def test_replacing_follows_a_link_keeps_the_mode_and_survives_an_interruption(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, b"old")
    with pytest.raises(KeyboardInterrupt), replacing(link) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"old", 0o600)
    assert names(link) == ["link", "real"]


def test_the_home_variable_overrides_the_platforms_folders(monkeypatch, tmp_path):
    monkeypatch.setenv("AFTERIMAGE_HOME", str(tmp_path))
    assert (settings_folder(), saves_folder(), log_folder()) == (tmp_path, tmp_path, tmp_path / "logs")
    monkeypatch.setenv("AFTERIMAGE_HOME", "")
    assert all("afterimage" in folder().parts for folder in (settings_folder, saves_folder, log_folder))
