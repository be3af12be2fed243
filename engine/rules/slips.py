"""What beginners write in place of XML and formulas, and the cure for each. Only a file that has failed comes here."""

import re
from pathlib import Path

from lxml import etree

from engine.core.errors import UserError
from engine.rules import limits

_Code = etree.ErrorTypes
_AMPERSAND = "an & stands alone", "In a formula, write 'and'. In text, write &amp;"
_QUOTES = (
    "an attribute is not written as XML needs",
    'Write name="value", with straight quotes and spaces between',
)
_BY_CODE = {
    _Code.ERR_LT_IN_ATTRIBUTE: ("an attribute has a < in it", "In a formula, write 'below' or &lt; for <"),
    _Code.ERR_ENTITYREF_SEMICOL_MISSING: _AMPERSAND,
    _Code.ERR_UNDECLARED_ENTITY: _AMPERSAND,
    _Code.ERR_ATTRIBUTE_NOT_STARTED: _QUOTES,
    _Code.ERR_ATTRIBUTE_WITHOUT_VALUE: _QUOTES,
    _Code.ERR_DOCUMENT_EMPTY: ("it does not begin with <game>", "Save it as plain text"),
    _Code.ERR_DOCUMENT_END: ("there is more after </game>", "Move it before </game>"),
    _Code.ERR_HYPHEN_IN_COMMENT: ("a comment has -- in it", "Use one hyphen"),
    _Code.ERR_RESERVED_XML_NAME: ("there is something before <?xml", "Put that at the very start"),
    _Code.ERR_INVALID_ENCODING: ("a character is in an unknown encoding", "Save it with the encoding UTF-8"),
}
_BY_WORDS = {
    "Char 0x0 ": ("it is not text, or is UTF-16 that does not say so", "Save it with the encoding UTF-8"),
    "Unsupported encoding": (
        "its first line names an unknown encoding",
        'Save it as UTF-8, with encoding="UTF-8"',
    ),
    "EntityRef": _AMPERSAND,
    "attributes construct": _QUOTES,
    "attribute name": _QUOTES,
    "invalid element name": (
        "a < begins no element",
        "Put its name straight after it. As a symbol, use another",
    ),
    "end of Start Tag": ("a tag is not finished", "End it with > or />"),
    "prefix xsi": (
        "xsi is not declared",
        'Add xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" to <game>',
    ),
    "depth": (f"elements are over the limit of {limits.NESTING} deep", "Nest them less"),
}
_UNCLOSED = re.compile(r"(?:mismatch:|end of data in tag) (\S+) line (\d+)(?: and (\S+))?")

IN_FORMULAS = {
    ",": "Write decimals with a point",
    "&": "Write 'and'",
    "|": "Write 'or'",
    "!": "Write 'not'",
    "is": "Write =",
    "^": "Multiply it by itself",
    "\N{MINUS SIGN}": "Write a plain -",
    "\N{EN DASH}": "Write a plain -",
    "\N{MULTIPLICATION SIGN}": "Write *",
    "\N{GREATER-THAN OR EQUAL TO}": "Write >=",
    "\N{LESS-THAN OR EQUAL TO}": "Write &lt;=",
    "\N{NOT EQUAL TO}": "Write !=",
    **{word.upper(): f"Write {word!r}, in small letters" for word in ("and", "or", "above", "below")},
    **dict.fromkeys((">", "<", "above", "below"), "Write >= in that order, and 'and' between comparisons"),
}
"""By the token at which a formula stops making sense."""

SYNONYMS = {
    **dict.fromkeys(("create", "make", "new"), "spawn"),
    **dict.fromkeys(("destroy", "delete", "kill", "die"), "remove"),
    **dict.fromkeys(("collide", "collision", "touch"), "hit"),
    **dict.fromkeys(("sphere", "circle"), "ball"),
    **dict.fromkeys(("cube", "square", "rectangle"), "box"),
    **dict.fromkeys(("entity", "object"), "type"),
    **{"if": "do", "property": "has", "image": "sprite", "round": "floor", "map": "level", "name": "title"},
}
"""Words that are nearer in meaning than any is in spelling."""


def syntax_fault(error: etree.XMLSyntaxError, source: bytes, path: Path) -> UserError:
    """Plain words for libxml2's, at the line of the mistake, which may come before that where it gave up."""
    said, line = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()[:200], max(error.lineno or 1, 1)
    known = [words for key, words in _BY_WORDS.items() if key in said]
    cause, cure = _BY_CODE.get(error.code) or (*known, (said, "Correct the XML"))[0]
    if re.match(rb"(\xef\xbb\xbf)?<\?xml[^>]*encoding=.utf-16", source, re.IGNORECASE):
        cause, cure = "it says that it is UTF-16, and is not", 'Write encoding="UTF-8"'
    elif unclosed := _UNCLOSED.search(said):
        tag, opened, closer = unclosed.groups()
        cause = f"<{tag}> is still open at " + (f"the </{closer}> of line {line}" if closer else "the end")
        cure, line = f"Close each with </{tag}>, or with /> if it holds nothing", int(opened)
    elif error.code == _Code.ERR_LT_IN_ATTRIBUTE:
        for number, text in list(enumerate(source.splitlines()[:line], 1))[-3:]:
            if text.count(b'"') % 2 and text.rstrip().endswith(b">"):
                cause, cure, line = "a quote is not closed", 'Add the closing "', number
                break
    return UserError(f"this is not well-formed XML ({cause})", cure, path, line)
