"""Users' text, as editors save it."""

import pytest

from engine.core.errors import UserError
from engine.core.files import text_lines


@pytest.mark.parametrize("saved", ["a\r\né\r\n\x1a", "a\ré\x1a", "\ufeff\ufeffa\né"], ids=range(3))
def test_line_ends_and_marks_make_no_difference(saved):
    assert text_lines(saved.encode(), "a.txt") == ["a", "é"]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("a\r\nb\r\né".encode("cp1252"), "a.txt, line 3: is not UTF-8.*Notepad"),
        ("a".encode("utf-16"), "is not UTF-8.*PowerShell"),
        ("a".encode("utf-16-le"), "is not UTF-8"),
        (rb"{\rtf1\ansi a}", "is rich text.*Make Plain Text"),
    ],
    ids=range(4),
)
def test_what_is_not_utf_8_is_refused_with_the_cure(contents, message):
    with pytest.raises(UserError, match=message):
        text_lines(contents, "a.txt")
