from pathlib import Path

import numpy as np
import pytest

from engine.ui.audience import audience
from engine.ui.direction import plain, runs
from engine.ui.phrasebook import Phrasebook

FILES = {
    "en": """
lives = { zero = "none", one = "one life", other = "{count} lives" }
[file]
saved = "Saved {name}."
""",
    "de": 'took = "{seconds:,.1f} s, {name}"',
    "he": """
lives = { one = "יום אחד", two = "יומיים", other = "{count} ימים" }
saved = "הקובץ {name} נשמר"
share = "{value}%"
pair = "{first}: {second}"
""",
}


@pytest.fixture
def say(tmp_path):
    (tmp_path / "words").mkdir()
    for language, text in FILES.items():
        (tmp_path / "words" / f"{language}.toml").write_text(text, encoding="utf-8")
    return Phrasebook(str(tmp_path / "module.py"))


def seen(text):
    return "".join(run.text[::-1] if run.right_to_left else run.text for run in runs(text))


def test_the_count_picks_the_form(say):
    assert [say("lives", count=count) for count in np.arange(4)] == ["none", "one life", "2 lives", "3 lives"]
    audience.language = "he"
    assert [plain(say("lives", count=count)) for count in range(4)] == [
        "0 ימים",
        "יום אחד",
        "יומיים",
        "3 ימים",
    ]


def test_a_users_text_stays_text(say):
    assert say("file.saved", name="{name.__class__} {0} %s") == "Saved {name.__class__} {0} %s."
    assert say("file.saved", name=Path("a.rec")) == "Saved a.rec."


def test_german_numbers_take_a_comma_and_names_keep_their_dots(say):
    audience.language = "de"
    assert say("took", seconds=np.float32(1234.5), name="1.5.rec") == "1.234,5 s, 1.5.rec"


@pytest.mark.parametrize("value", ["-5", "1280 x 720", "3 lives (old).rec", "/home/me/", "C++", "[", "1:05"])
def test_a_value_sits_whole_in_hebrew(say, value):
    audience.language = "he"
    assert seen(say("saved", name=value)) == f"{'נשמר'[::-1]} {value} {'הקובץ'[::-1]}"


def test_a_hebrew_phrase_of_placeholders_alone_starts_at_the_right(say):
    audience.language = "he"
    assert seen(say("pair", first="W", second="12")) == "12 :W"


def test_a_number_keeps_its_signs_in_hebrew(say):
    audience.language = "he"
    assert (seen(say("share", value=60)), seen(say("pair", first=-5, second=1))) == ("60%", "1 :-5")


def test_a_hebrew_name_does_not_turn_an_english_sentence(say):
    assert seen(say("file.saved", name="בית")) == f"Saved {'בית'[::-1]}."


def test_a_missing_key_is_an_error(say):
    assert "file.saved" in say
    assert "file" not in say
    with pytest.raises(KeyError, match=r"file\.lost"):
        say("file.lost")
