"""Join codes as people paste them, the key file behind them, and text that stays text."""

import os
import stat
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import UserError
from engine.net.codes import read_code
from engine.net.credentials import Credentials, stored_credentials
from engine.net.texts import folded_name, is_a_name, plain_text

CODE = Credentials(bytes(range(32))).code(("127.0.0.1", 24000))
TEXT = str(CODE)
PASTES = {
    "lower case": TEXT.lower(),
    "quoted": f' "{TEXT}"\r\n',
    "in curly quotes": f"\N{LEFT DOUBLE QUOTATION MARK}{TEXT}\N{RIGHT DOUBLE QUOTATION MARK}.",
    "wrapped": f"{TEXT[:30]}\r\n  {TEXT[30:]}",
    "in groups": "-".join(TEXT[at : at + 5] for at in range(0, len(TEXT), 5)),
    "with marks of direction": f"\ufeff\u200f{TEXT}\u200e",
    "read out": TEXT.replace("0", "O").replace("1", "l"),
    "the server's whole line": f"Serving the Walled City at 127.0.0.1:24000. Join code: {TEXT}\n",
    "in a message": f"here: {TEXT} see you",
    "in groups in a message": f"> 04 at 7?\n> `{' '.join(textwrap.wrap(TEXT, 8))}`\n> see you",
    "with soft hyphens, and then words": f"**{TEXT[:20]}\u00ad\u200b{TEXT[20:]}** (edited)",
    "after an older one": f"{CODE._replace(secret=bytes(10))} no, this: {TEXT} ok",
}


@pytest.mark.parametrize("pasted", PASTES.values(), ids=PASTES)
def test_a_code_is_read_however_it_is_pasted(pasted):
    assert read_code(pasted) == CODE


@pytest.mark.parametrize("host", ["192.168.1.20", "::1", "city.example", "abcd"])
def test_a_code_holds_any_kind_of_host(host):
    assert read_code(str(CODE._replace(address=(host, 65535)))).address == (host, 65535)


def test_every_slip_is_named_as_one():
    changed = [TEXT[:at] + ("X" if TEXT[at] != "X" else "2") + TEXT[at + 1 :] for at in range(len(TEXT))]
    dropped = [TEXT[:at] + TEXT[at + 1 :] for at in range(len(TEXT))]
    last = [TEXT[:-1] + each for each in "23456789ABCDEFGH" if each != TEXT[-1]]
    for slip in (*changed, *dropped, *last, "", "hello", "é" * 5000, "0 " * 5000):
        with pytest.raises(UserError, match="mistyped"):
            read_code(slip)


def test_a_key_file_is_private_and_keeps_its_code_until_renewed(tmp_path):
    path, address = tmp_path / "new" / "server.key", CODE.address
    first = stored_credentials(path).code(address)
    path.write_bytes(path.read_text().upper().replace("\n", "\r\n").encode("utf-8-sig"))
    assert stored_credentials(path).code(address) == first
    renewed = stored_credentials(path, renew=True).code(address)
    assert renewed.secret != first.secret and renewed.pin == first.pin
    assert os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_text("afterimage key 1\n12")
    with pytest.raises(UserError, match="damaged"):
        stored_credentials(path)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("\x1b[2J\x1b]0;title\x07hi", "[2J]0;titlehi"),
        ("a\r\nJoined: b\u2028c\x85d", "a Joined: b c d"),
        ("abc\u202edef\u2066\u200b\x9b", "abcdef"),
        ("e" + "\u0301" * 50, "e\u0301\u0301\u0301"),
        ("שָׁלוֹם [bold]{0}%s", "שָׁלוֹם [bold]{0}%s"),
        ("x" * 999, "x" * 40),
    ],
)
def test_text_is_made_plain(text, plain):
    assert plain_text(text, 40) == plain


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(st.characters(), max_size=60))
def test_plain_text_has_no_control_and_stays_as_it_is(text):
    plain = plain_text(text, 24)
    assert len(plain) <= 24 and plain_text(plain, 24) == plain
    assert not {unicodedata.category(each) for each in plain} & {"Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp"}


def test_names_must_show_and_look_alikes_are_one_name():
    assert is_a_name("Zoë 2") and not any(map(is_a_name, ("", " a", "...", "\u3164", "a\u200b", "a" * 25)))
    assert folded_name("Zoe\u0308 B") == folded_name("\uff3aOËb")
