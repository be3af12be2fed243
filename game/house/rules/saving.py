"""A game of Zombie House into a snapshot, and back.

| Part | Holds |
|---|---|
| `terms`, `plan` | The level. They are packed once |
| `seen` | The map, a bit to a tile |
| `tracks/N`, `commands/N` | Where every life has been, and the present life's commands, in chunks |
| `state` | All the rest, which changes on every tick |

A restore starts from a new life and fills in only what play can change, so little is left to be checked.
"""

from typing import Annotated

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.core.errors import UserError
from engine.physics.modes import PASSES
from engine.sim.snapshot import Columns, Snapshot, columns_of, fill, pack, require, unpack
from game.house.plan import Plan
from game.house.rules.attempt import Attempt
from game.house.rules.level import Level, Terms
from game.house.rules.life import Life
from game.house.rules.panel import Panel
from game.house.rules.result import Result
from game.house.rules.soundness import check_attempt, check_plan

VERSION = 1
Ticks = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _State(msgspec.Struct, kw_only=True):
    version: Annotated[int, msgspec.Meta(ge=1, le=VERSION)]
    panel: Panel
    track_starts: list[Ticks]
    has_relic: bool
    result: Result | None
    playing_back: bool
    ticks: Ticks
    paused_ticks: Ticks
    escaped: bool
    stamina: float
    pitch: float
    needs_new_press: bool
    giving_up_ticks: Ticks
    case_is_open: bool
    relic_is_taken: bool
    tables: dict[str, Columns]


def snapshot_of(attempt: Attempt, panel: Panel) -> Snapshot:
    """All that `restored` needs."""
    life = attempt.life
    state = _State(
        version=VERSION,
        panel=panel,
        track_starts=attempt.past_selves.starts.tolist(),
        has_relic=attempt.has_relic,
        result=attempt.result,
        playing_back=attempt.playing_back,
        ticks=life.ticks,
        paused_ticks=life.paused_ticks,
        escaped=life.escaped,
        stamina=life.player.stamina,
        pitch=life.player.pitch,
        needs_new_press=life.player.needs_new_press,
        giving_up_ticks=life.player.giving_up_ticks,
        case_is_open=life.relic.is_open,
        relic_is_taken=life.relic.is_taken,
        tables=_tables(life),
    )
    return {
        **attempt.level.parts,
        **attempt.past_selves.moments.parts(),
        **attempt.commands.parts(),
        "seen": np.packbits(attempt.seen).tobytes(),
        "state": pack(state),
    }


def restored(snapshot: Snapshot, present: Level) -> tuple[Attempt, Panel]:
    """New objects with a snapshot's state, which share with `present` whatever is the same in the level."""
    state = unpack(snapshot, "state", _State)
    attempt = Attempt(_level(snapshot, present))
    attempt.has_relic, attempt.result, attempt.playing_back = (
        state.has_relic,
        state.result,
        state.playing_back,
    )
    attempt.commands.load(snapshot)
    attempt.past_selves.moments.load(snapshot)
    starts = attempt.past_selves.starts = np.array(state.track_starts, np.int64)
    require(len(starts) and starts[0] == 0 and starts[-1] <= len(attempt.past_selves.moments), "the lives")
    require(attempt.past_selves.falls_at > 0, "a life's length")

    seen: Array = np.unpackbits(np.frombuffer(snapshot.get("seen", b""), np.uint8))[: attempt.seen.size]
    require(seen.size == attempt.seen.size, "the map")
    attempt.seen[:] = seen.reshape(attempt.seen.shape)

    attempt.life = Life(attempt.level, attempt.past_selves, attempt.has_relic)
    _resume(attempt.life, state)
    check_attempt(attempt)
    return attempt, state.panel


def _level(snapshot: Snapshot, present: Level) -> Level:
    is_same = {name: snapshot.get(name) == part for name, part in present.parts.items()}
    if all(is_same.values()):
        return present
    terms = unpack(snapshot, "terms", Terms)
    try:
        Terms.of(terms.seed, terms.number, terms.difficulty, terms.overrides)  # as the next level will
    except UserError as fault:
        raise ValueError(fault.cause) from None
    plan = present.plan if is_same["plan"] else unpack(snapshot, "plan", Plan)
    check_plan(plan)
    level = Level(terms, plan)
    level.parts = {name: snapshot[name] for name in is_same}  # as an earlier release may have packed them
    return level


def _resume(life: Life, state: _State) -> None:
    life.ticks, life.paused_ticks = state.ticks, state.paused_ticks
    life.player.stamina, life.player.pitch = state.stamina, state.pitch
    life.player.needs_new_press, life.player.giving_up_ticks = state.needs_new_press, state.giving_up_ticks
    life.relic.is_open, life.relic.is_taken = state.case_is_open, state.relic_is_taken
    for name, columns in _tables(life).items():
        fill(columns, state.tables.get(name, {}))
    life.bodies.mode[life.actors.health <= 0] = PASSES
    if state.escaped:
        life.escape()


def _tables(life: Life) -> dict[str, Columns]:
    """The columns that play changes."""
    actors = "position", "heading", "health", "attacking", "running", "moving", "hunting"
    return {
        "actors": {name: getattr(life.actors, name) for name in actors},
        "bodies": {name: getattr(life.bodies, name) for name in ("velocity", "hits", "busy")},
        "masters": {name: column for name, column in columns_of(life.masters).items() if name != "row"},
        "plates": {"pressed_by": life.relic.pressed_by},
    }
