import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.building import hosted, played, values


def result(formula):
    play = played(
        f'<has out="0" seven="7"/><start><set out="{formula}"/></start>'
        '<type name="a" symbol="a"><has n="2"/></type><type name="b" is="a" symbol="b"/><type name="none"/>',
        "ab.b",
    )
    return play.get("game.out")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("(1 + 2) * -3", -9),
        ("10 - 3 - 2", 5),
        ("-1 % 5", 4),
        ("seven / 0 + seven % 0", 0),
        ("1e3 + .5", 1000.5),
        ("seven above 6 and seven below 8", 1),
        ("seven &lt;= 6 or seven != 7", 0),
        ("not seven = 7 or true", 1),
        ("not (seven = 7 or true)", 0),
        ("1 or 0 and 0", 1),
        ("(5 and 3) + (0 or 9)", 2),
        ("abs(-2) + floor(-0.5) + min(3, 4) * max(3, 4)", 13),
        ("sin(30) + 10 * cos(180) + cos(90)", -9.5),
        ("a.x + b.x * 10 + none.x", 15.5),
        ("count(a) * 100 + count(b) * 10 + count(none)", 320),
        ("count(a, x > 1 and n = self.seven - 5)", 2),
        ("count(a, count(b, x > 2) = 1)", 3),
    ],
)
def test_formulas_worked_by_hand(formula, expected):
    assert result(formula) == expected


FORMULAS = st.recursive(
    st.sampled_from(["p", "q", "0", "2", "3.5"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", ">", "==", ">="]), inner)
        | st.builds("(not not ({} {} {}))".format, inner, st.sampled_from(["and", "or"]), inner)
        | st.builds("(not {})".format, inner)
        | st.builds("max({}, {})".format, inner, inner)
    ),
    max_leaves=7,
)


@given(FORMULAS)
def test_one_entity_and_many_get_what_python_does(formula):
    host = hosted(f'<type name="a"><has p="0" q="0" out="0"/><start><set out="{formula}"/></start></type>')
    ps, qs = [0, 1, -2, 3.5], [0, 0, 2, 3.5]
    host.spawn("a", np.zeros((4, 3)), p=ps, q=qs)
    for p, q in zip(ps, qs, strict=True):
        host.spawn("a", (0, 0, 0), p=p, q=q)
    expected = [eval(formula, {"p": p, "q": q}) for p, q in zip(ps, qs, strict=True)]
    assert values(host, "a", "out") == expected * 2


def test_random_is_even_fresh_for_each_and_follows_the_seed():
    def numbers(seed):
        host = hosted('<type name="a"><start><set x="random(2, 4)"/></start></type>', seed)
        return host.read(host.spawn("a", np.zeros((4000, 3))), "x")

    counts, _ = np.histogram(numbers(1), bins=4, range=(2, 4))
    assert counts.sum() == 4000 and counts.min() > 900
    assert (numbers(1) == numbers(1)).all() and (numbers(1) != numbers(2)).all()
