"""Wrong definitions, and those that run away."""

import codecs
import random
import re

import pytest

from engine.core.errors import UserError
from engine.rules.definition import parse_definition, read_definition
from engine.rules.play import Play
from tests.rules.building import GAMES, defined, played, shipped

KNOWN = """<has score="0"/><layout name="court">b</layout><behaviour name="armed"/>
<type name="ball" symbol="b"><has spin="0"/><look name="cracked"/><on signal="wake"/></type>
"""


def in_start(events):
    return f'<type name="t"><start>{events}</start></type>'


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ('<tpye name="a"/>', "no element <tpye>. The nearest is 'type'"),
        (in_start("<Remove/>"), "no element <Remove>. The nearest is 'remove'"),
        ('<type name="a"><remove/></type>', "<type> cannot hold <remove>. It goes within a behaviour"),
        (in_start("<remove><else/></remove>"), "<remove> cannot hold <else>. It goes within <do>"),
        ('<type name="a" blockedby="ball"/>', "no attribute 'blockedby'. The nearest is 'blocked-by'"),
        ("<every/>", "<every> needs the attribute 'seconds'"),
        ('<key name="spcae"/>', "cannot be 'spcae'. The nearest is 'space'"),
        ('<key name="up" repeat="0,5"/>', "cannot be '0,5'. Write a number"),
        ('<key name="up" repeat="NaN"/>', "'NaN' is not a number within ±1,000,000,000,000"),
        ('<has big="1e999"/>', "'1e999' is not a number within"),
        ('<has a="nan"/>', "'nan' is not a number within"),
        ('<has widht="2"/>', "The nearest is 'width'"),
        ('<has my-lives="2"/>', "'my-lives' cannot be a name"),
        ('<has ball="2" not="1"/>', "the name 'not' is taken"),
        ('<type name="ball"/>', "already a <type> called 'ball', on line 2"),
        ('<type name="a" is="bal"/>', "no type 'bal'. The nearest is 'ball'"),
        ('<type name="a" is="c"/><type name="c" is="a"/>', "goes in a circle"),
        ('<type name="a"><look/><look/></type>', "there is already a look 'usual'"),
        ("<start>hello</start>", "<start> cannot hold text"),
        ('<hit with="ball bull"/>', "no type 'bull'. The nearest is 'ball'"),
        (in_start('<spawn type="game"/>'), "no type 'game'"),
        (in_start("<spawn/>"), "needs either a type or a layout"),
        (in_start('<spawn layout="cort"/>'), "no layout 'cort'. The nearest is 'court'"),
        (in_start('<attach behaviour="arm"/>'), "no behaviour 'arm'. The nearest is 'armed'"),
        (in_start('<show look="craked"/>'), "no look 'craked'. The nearest is 'cracked'"),
        (in_start('<signal name="woke"/>'), "signal 'woke'. The nearest is 'wake'"),
        (in_start('<remove target="slef"/>'), "The nearest is 'self'"),
        (in_start('<add game.scroe="1"/>'), "property 'scroe'. The nearest is 'score'"),
        (in_start('<add taget="ball" spin="1"/>'), "The nearest is 'target'"),
        (in_start('<add score="1"/>'), "t has no property 'score'. Write game.score"),
        (in_start('<set armed="1"/>'), "Use <attach> or <detach>"),
        (in_start('<set x="other.x"/>'), "there is no 'other' here"),
        (in_start("<bounce/>"), "there is no 'other' here"),
        (in_start('<set x="cuont(ball)"/>'), "no condition 'cuont'. The nearest is 'count'"),
        (in_start('<set x="held(lfet)"/>'), "no key 'lfet'. The nearest is 'left'"),
        (in_start('<set x="min(1)"/>'), "has ')' where it needs ','"),
        (in_start('<set x="(1 + 2"/>'), "has the end where it needs ')'"),
        (in_start('<set x=""/>'), "where it needs a number or a property"),
        (in_start('<set x="0,5"/>'), "Write decimals with a point"),
        (in_start("""<set x="__import__('os')"/>"""), "no condition '__import__'"),
        (in_start('<set x="y < 2"/>'), "write 'below' or &lt; for <"),
        (in_start(f'<set x="{"(" * 99}1{")" * 99}"/>'), "limit of 24 deep"),
        (in_start(f'<set x="{"1+" * 999}1"/>'), "limit of 300 characters"),
        (in_start("<do>" * 30 + "</do>" * 30), "limit of 24 deep"),
        (in_start("<do>" * 9000 + "</do>" * 9000), "limit of 24 deep"),
        ("<level>bxb</level>", "no type has the symbol 'x'"),
        (f"<level>{'b' * 300}</level>", "limit of 256 tiles"),
        ('<level titel="One"/>', "The nearest is 'title'"),
        ('<a:type xmlns:a="x" name="a"/>', "no namespace"),
        ("<start></strat>", "not well-formed XML"),
        ("<start><remove>\n</start>", "<remove> is still open at the </start> of line 4"),
        ('<has a="1/>\n<has b="2"/>', "a quote is not closed"),
        ("<has a=\u201c1\u201d/>", "with straight quotes"),
        (in_start('<set x="x && y"/>'), "write 'and'"),
        (in_start('<set x="x || y"/>'), "Write 'or'"),
        (in_start('<set x="x AND y"/>'), "in small letters"),
        (in_start('<set x="True"/>'), "The nearest is 'true'"),
        (in_start('<set x="ball"/>'), "Write count(ball)"),
        (in_start('<set colour="1"/>'), "<show> that"),
        (in_start("<destroy/>"), "The nearest is 'remove'"),
        ('<look><shape form="sphere"/></look>', "The nearest is 'ball'"),
        ('<hit with="ball, game"/>', "Put only spaces between them"),
        ("<start><remove/>// gone</start>", "cannot hold text, such as '// gone'"),
        ('<start xsi:type="a"/>', "Add xmlns:xsi="),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_gets_its_line_its_cause_and_the_nearest_name(wrong, message):
    with pytest.raises(UserError, match=f"^test.xml, line 3: .*{re.escape(message)}"):
        defined(KNOWN + wrong + "\n\n")


def test_a_first_row_beside_its_tag_lines_up_with_the_indented_rest():
    assert defined(KNOWN + "<level>b.\n    .b\n    b.\n  </level>").levels[0].rows == ["b.", ".b", "b."]


@pytest.mark.parametrize(
    ("slip", "warning"),
    [
        ('<type name="a" symbol="apple"/>', "line 3: each letter of 'apple' is a symbol"),
        (
            '<type name="a" symbol="e\N{COMBINING ACUTE ACCENT}"/>',
            "line 3: the symbol 'e\\u0301' looks like one",
        ),
        ('<look><text says="Level {level"/></look>', "line 3: a brace in 'Level {level' has no partner"),
        ("<level>\n\tb\n        b\n</level>", "line 3: these rows are lined up with both tabs"),
        ("<level>b\r\r\nb\r\r\nb</level>", "line 3: every second row is empty"),
        ('<level title="A"/>\n<level title="A"/>', "line 4: the level on line 3 has this title too"),
    ],
)
def test_a_likely_slip_is_played_as_written_with_a_warning(slip, warning):
    (told,) = defined(KNOWN + slip).warnings
    assert warning in str(told)


@pytest.mark.parametrize("name", GAMES)
def test_our_own_games_get_no_warning(name):
    assert shipped(name).warnings == []


def test_a_wrong_symbol_gets_its_own_line():
    with pytest.raises(UserError, match=r"line 6: no type has the symbol 'B'. The nearest is 'b'"):
        defined(KNOWN + "<level>\n\n bb\n bB\n</level>")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "not well-formed"),
        (b'<?xml version="1.0" encoding="UTF-16"?><game version="1"/>', "says that it is UTF-16"),
        ('<game version="1"/>'.encode("utf-16-le"), "UTF-16 that does not say so"),
        (b'<?xml version="1.0" encoding="ANSI"?><game version="1"/>', "names an unknown encoding"),
        ('<game version="1">\n<has/>\n\xa0<has/></game>'.encode(), "line 3: there is a no-break space"),
        (b'<game version="1">\n<start>\n<win/></start>\n\noops</game>', "line 5: <game> cannot hold text"),
        (b"<COLLADA/>", "outermost element is 'COLLADA'"),
        (b"<game/>", "needs the attribute 'version'"),
        (b'<game version="2"><novelty/></game>', "of version 2. Update"),
        (b'<game version="1" title="caf\xe9"/>', "Save it with the encoding UTF-8"),
        (b'\n<!DOCTYPE game [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><game title="&b;"/>', "line 2: a DOCTYPE"),
        (
            '<!DOCTYPE game SYSTEM "other.dtd"><game version="1"/>'.encode("utf-16"),
            "a DOCTYPE is not allowed",
        ),
        (b'<game version="1">' + b"<has/>" * 5001 + b"</game>", "limit of 5,000 elements"),
        (b" " * (2**20 + 1), "limit of 1,048,576 bytes"),
    ],
    ids=range(14),
)
def test_files_that_are_no_definition(tmp_path, source, message):
    (tmp_path / "a.xml").write_bytes(source)
    with pytest.raises(UserError, match=message):
        read_definition(tmp_path / "a.xml")


def test_a_definition_reads_nothing_outside_its_folder(tmp_path):
    (folder := tmp_path / "game" / "art").mkdir(parents=True)
    for path in (tmp_path / "outside.png", folder / "own.png"):
        path.write_bytes(b"")
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "up").symlink_to(tmp_path)

    def naming(file):
        return defined(f'<look><sprite file="{file}"/></look>', folder.parent / "a.xml")

    assert (
        naming("art\\own.png").files == naming("art/../art/own.png").files == [(folder / "own.png").resolve()]
    )
    for file in (
        "../outside.png",
        tmp_path / "outside.png",
        "art/link.png",
        "art/up/outside.png",
        "C:\\a.png",
    ):
        with pytest.raises(UserError, match="outside the game's folder"):
            naming(file)
    with pytest.raises(UserError, match=r"The nearest is 'own.png'"):
        naming("art/Own.png")
    with pytest.raises(UserError, match="there is no file"):
        naming("x" * 5000 + ".png")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('<always><spawn type="a"/></always>', "limit of 20,000 entities"),
        ('<always><spawn type="a" count="1e12"/></always>', "limit of 20,000 entities"),
        ('<start><spawn type="a"/></start>', "limit of 64 deep"),
        ('<start><signal name="s"/></start><on signal="s"><signal name="s"/></on>', "limit of 64 deep"),
        ('<start><morph into="b"/></start>', "limit of 64 deep"),
        ('<start><attach behaviour="loop"/></start>', "limit of 64 deep"),
        ('<always><remove/></always><removed><spawn type="a"><remove/></spawn></removed>', "limit of 20,000"),
        (
            '<start><signal name="s"/></start><on signal="s" if="z below 30">'
            '<add z="1"/><signal name="s"/><signal name="s"/><add z="-1"/></on>',
            "limit of",
        ),
        ('<always><set z="z * z + 2"/></always>', "z went beyond the limit"),
        (f'<always><move x="{" * ".join(["1e12"] * 30)} * 0"/></always>', "a step is beyond the limit"),
        (
            '<start if="count(a) = 1"><spawn type="a" count="9999"/></start><always><add a.z="1"/></always>',
            "times",
        ),
        ('<hit/><start if="count(a) = 1"><spawn type="a" count="9999"/></start>', "so crowded"),
    ],
    ids=range(12),
)
def test_what_runs_away_is_stopped(rules, message):
    body = f"""<type name="b"><start><morph into="a"/></start></type><type name="a" symbol="a">{rules}</type>\
    <behaviour name="loop"><start><attach behaviour="loop"/></start></behaviour>"""
    with pytest.raises(UserError, match=f"^test.xml, line 1: .*{message}"):
        played(body, "a").hold(ticks=60)


def test_extreme_numbers_harm_no_kernel():
    play = played(
        """<type name="a" symbol="a" blocked-by="a"><hit><bounce/></hit><every seconds="random(-1, 0.1)">
          <set vx="random(-1e12, 1e12)" vy="1e-300" width="random(-1e12, 1e12)" gliding="1e-320 * (x > 0)"/>
          <seek x="-1e12" y="1e12" speed="-1"/><turn degrees="1e12"/><move y="1e11" speed="1e11" partial="true"/>
        </every></type>""",
        "aaa\na.a",
    )
    play.hold(ticks=300)
    assert all(abs(each[axis]) <= 1e12 for each in play.entities() for axis in "xyz")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(r"(?m)^    ", "\t", text).replace("\n", "  \n").encode(),
        lambda text: re.sub(r"(<level .*\n.*\n)", r"\1<!-- a note -->", text).encode(),
        lambda text: re.sub(r"(<(set|has) [^<]*)/>", r"\1>\n</\2>", text).encode(),
        lambda text: text.replace(
            "<game ",
            '<game xmlns:i="http://www.w3.org/2001/XMLSchema-instance" i:noNamespaceSchemaLocation="well.xsd" ',
        ).encode(),
    ],
    ids=["crlf", "bom", "utf-16", "tabs", "comment", "end tags", "schema"],
)
def test_files_as_editors_save_them_give_the_same_game(save):
    plain = shipped("crates")
    text = re.sub(r"<\?xml .*\?>\s*| xmlns:xsi=\S*|\s+xsi:\w+=\"[^\"]*\"", "", plain.source.decode())
    saved = parse_definition(save(text), plain.path)
    assert Play(saved, level=4).trace_state() == Play(plain, level=4).trace_state()


@pytest.mark.parametrize("name", GAMES)
def test_a_mangled_game_plays_or_gets_a_message(name):
    whole, chance, plays = shipped(name), random.Random(name), 0
    spans = [
        found.span()
        for found in re.finditer(rb'(?<==")[^"]*|(?<=<)\w+(?=[^<]*/>)| [\w.-]+="[^"]*"', whole.source)
    ]
    words = [
        *(whole.source[start:end] for start, end in spans),
        *[b"", b"-1", b"0", b"1e12", b"game", b"other"] * 30,
    ]
    for start, end in chance.sample(spans, 40):
        try:
            source = whole.source[:start] + chance.choice(words) + whole.source[end:]
            Play(parse_definition(source, whole.path)).hold("left", "space", ticks=110)
            plays += 1
        except UserError as error:
            assert error.cause and error.cure
    assert plays
