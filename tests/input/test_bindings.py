import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.input.bindings import (
    FIRST,
    PAD,
    SECOND,
    Bindings,
    Slots,
    changes,
    clear,
    holder,
    rebind,
    with_changes,
)

DEFAULTS = Bindings(
    {"jump": Slots("space", "j", "pad_a"), "duck": Slots("c", pad="pad_b"), "wave": Slots()},
    drag="mouse_left",
)
DESK, GAMEPAD = ("space", "j", "c", "x", "wheel_up", ""), ("pad_a", "pad_b", "pad_left_stick_up", "")
EDITS = st.tuples(
    st.sampled_from(sorted(DEFAULTS.inputs)),
    st.tuples(st.sampled_from((FIRST, SECOND)), st.sampled_from(DESK))
    | st.tuples(st.just(PAD), st.sampled_from(GAMEPAD)),
)


def test_an_input_that_another_action_has_is_swapped_or_taken():
    assert holder(DEFAULTS, "j") == ("jump", SECOND)
    assert holder(DEFAULTS, "x") is None
    assert changes(DEFAULTS, rebind(DEFAULTS, "duck", FIRST, "j")) == {
        "jump": ["space", "c", "pad_a"],
        "duck": ["j", "", "pad_b"],
    }
    assert changes(DEFAULTS, rebind(DEFAULTS, "wave", PAD, "pad_b")) == {
        "duck": ["c", "", ""],
        "wave": ["", "", "pad_b"],
    }
    assert rebind(DEFAULTS, "jump", FIRST, "j").inputs["jump"] == ("j", "space", "pad_a")
    assert rebind(DEFAULTS, "jump", FIRST, "space") == DEFAULTS


@pytest.mark.parametrize(
    ("slot", "name"),
    [
        (FIRST, "escape"),
        (PAD, "pad_start"),
        (FIRST, "mouse_left"),
        (PAD, "x"),
        (SECOND, "pad_x"),
        (FIRST, "?"),
    ],
)
def test_what_is_kept_or_is_of_another_device_is_refused(slot, name):
    with pytest.raises(ValueError, match="cannot be bound"):
        rebind(DEFAULTS, "jump", slot, name)


@given(st.lists(EDITS, max_size=12))
def test_no_edits_double_an_input_and_all_survive_being_stored(edits):
    bindings = DEFAULTS
    for action, (slot, name) in edits:
        bindings = rebind(bindings, action, slot, name) if name else clear(bindings, action, slot)
        assert bindings.inputs[action][slot] == name
    names = [name for slots in bindings.inputs.values() for name in slots if name]
    assert len(names) == len(set(names))
    assert with_changes(DEFAULTS, json.loads(json.dumps(changes(DEFAULTS, bindings)))) == bindings


def test_stored_changes_that_make_no_sense_are_ignored_and_the_rest_apply():
    stored = {"fly": ["j"], "jump": ["escape", ["x"], "x", "y"], "duck": "x", "wave": ["c"]}
    assert with_changes(DEFAULTS, stored).inputs == {
        "jump": ("space", "j", "pad_a"),
        "duck": ("", "", "pad_b"),
        "wave": ("c", "", ""),
    }
