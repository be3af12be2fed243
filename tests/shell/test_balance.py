from argparse import ArgumentParser

import pytest

from engine.core.errors import UserError
from game.shell.commands import balance


def run(line):
    parser = ArgumentParser()
    balance.add_arguments(parser)
    return balance.run(parser.parse_args(line.split()))


def test_the_table_has_a_row_for_each_level_and_columns_for_each_bot(capsys):
    assert run("--levels 1 4 --seeds 2 --bots runner planner --set zombie_spawn=0 --set rooms=5") == 0
    lines = capsys.readouterr().out.splitlines()
    headings, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    table = [dict(zip(headings, row, strict=True)) for row in rows]
    assert [(row["Level"], row["Runner"], row["Planner"], row["Lives"]) for row in table] == [
        ("1", "100%", "100%", "1.0"),
        ("4", "0%", "100%", "2.0"),
    ]
    assert "Loner" not in headings


def test_a_level_that_does_not_exist_is_refused_before_any_play(capsys):
    with pytest.raises(UserError, match="no level 0"):
        run("--levels 1 0")
    assert capsys.readouterr().out == ""
