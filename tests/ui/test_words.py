"""Every `words` folder of the project, held against its other languages, the source and the font."""

import ast
import functools
import re
import string

import freetype
import pytest

from engine.ui.audience import LANGUAGES
from engine.ui.direction import has_right_to_left, plain
from engine.ui.phrasebook import read_phrases
from engine.ui.shaping import SANS, font_file
from tests.running import ROOT

MODULES = sorted(path for top in ("engine", "game") for path in (ROOT / top).rglob("*.py"))
FOLDERS = sorted(folder for top in ("engine", "game") for folder in (ROOT / top).rglob("words"))
ASKED_OF_EVERY_GAME = r"(\w+\.)?(title|blurb)|action\..+"  # by `Entry`, which is handed the phrasebook
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(ROOT)))


def forms(phrase):
    return [phrase] if isinstance(phrase, str) else list(phrase.values())


def placeholders(phrase):
    """A plural is always given its count, though a form may spell it out."""
    named = {
        name for form in forms(phrase) for _, name, _, _ in string.Formatter().parse(form) if name is not None
    }
    return named if isinstance(phrase, str) else named | {"count"}


@functools.cache
def tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


@functools.cache
def phrasebooks(path):
    """The words folder behind each name in a module: made there, imported, or reached through an imported module."""
    found = {}
    if not (path.is_file() and re.search(r"Phrasebook|say|wording", path.read_text(encoding="utf-8"))):
        return found
    for node in tree(path).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.value) == "Phrasebook(__file__)":
            found[node.targets[0].id] = path.with_name("words")
        elif isinstance(node, ast.ImportFrom):
            source = ROOT.joinpath(*node.module.split("."))
            for alias in node.names:
                name = alias.asname or alias.name
                if folder := phrasebooks(source.with_suffix(".py")).get(alias.name):
                    found[name] = folder
                found |= {
                    f"{name}.{its}": folder
                    for its, folder in phrasebooks(source / f"{alias.name}.py").items()
                }
    return found


def patterns(node):
    """What an expression may come to, as regular expressions."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [re.escape(node.value)]
    if isinstance(node, ast.IfExp):
        return patterns(node.body) + patterns(node.orelse)
    if isinstance(node, ast.JoinedStr) and any(
        re.search(r"\w", getattr(part, "s", "")) for part in node.values
    ):
        return [
            "".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".+" for part in node.values)
        ]
    return []


@functools.cache
def speakers(folder):
    """The modules that have the folder's phrasebook, each with its names for it."""
    names = {path: {name for name, its in phrasebooks(path).items() if its == folder} for path in MODULES}
    return {path: each for path, each in names.items() if each}


def calls(folder):
    for path, names in speakers(folder).items():
        for node in ast.walk(tree(path)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in names:
                yield path, node


def test_every_phrasebook_has_a_folder():
    assert {folder for path in MODULES for folder in phrasebooks(path).values()} == set(FOLDERS) != set()


@each_folder
@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_no_string_is_missing_or_extra(folder, language):
    assert read_phrases(folder, language).keys() == read_phrases(folder, "en").keys()


@each_folder
@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_placeholders_agree(folder, language):
    english, other = read_phrases(folder, "en"), read_phrases(folder, language)
    assert [
        key for key in english.keys() & other.keys() if placeholders(english[key]) != placeholders(other[key])
    ] == []


@each_folder
def test_the_source_asks_only_for_what_is_there(folder):
    english, faults = read_phrases(folder, "en"), []
    for path, call in calls(folder):
        given = {keyword.arg for keyword in call.keywords}
        for pattern in patterns(call.args[0]):
            keys = [key for key in english if re.fullmatch(pattern, key)]
            if not keys or (None not in given and all(placeholders(english[key]) - given for key in keys)):
                faults.append(f"{path.relative_to(ROOT)}:{call.lineno}: {ast.unparse(call)}")
    assert faults == []


@each_folder
def test_no_string_is_unused(folder):
    paths = {*speakers(folder), *(path for path in MODULES if folder.parent in path.parents)}
    written = {pattern for path in paths for node in ast.walk(tree(path)) for pattern in patterns(node)}
    used = re.compile("|".join([*written, ASKED_OF_EVERY_GAME]))
    assert [key for key in read_phrases(folder, "en") if not used.fullmatch(key)] == []


@each_folder
def test_the_font_has_every_character(folder):
    known = {chr(code) for code, glyph in freetype.Face(font_file(SANS)).get_chars() if glyph} | {"\n"}
    phrases = [phrase for language in LANGUAGES for phrase in read_phrases(folder, language).values()]
    texts = [form for phrase in phrases for form in forms(phrase)] + list(LANGUAGES.values())
    assert set(plain("".join(texts))) - known == set()


@each_folder
def test_no_sentence_is_left_in_english(folder):
    english, hebrew = read_phrases(folder, "en"), read_phrases(folder, "he")
    sentences = [key for key, phrase in english.items() if re.search(r"( [a-z]+){3}\b", forms(phrase)[0])]
    assert [key for key in sentences if not all(map(has_right_to_left, forms(hebrew[key])))] == []
    assert [key for key in sentences if read_phrases(folder, "de")[key] == english[key]] == []
