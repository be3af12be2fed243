"""Long play by the bot, through deaths and new levels: hitches, missed sound and growth in memory."""

from dataclasses import asdict
from typing import Any

from engine.app.meter import Frame
from engine.sim.tick import TICKS_PER_SECOND, Command
from game.house.bots import Planner
from game.house.launch import HouseSetup, house_game
from game.house.settings import Settings
from harness.formulas import percentile
from harness.holdings import growth, resident_megabytes
from harness.play import Staging, play
from harness.scene import Bench, Budget, Scene

MINUTE = 60 * TICKS_PER_SECOND
HITCH, STEADY_FRAME = 0.033, 1 / 59  # seconds
ALLOCATOR_SLACK = 5  # MB by which a heap of steady contents still wanders
SMALL_WINDOW = Staging((480, 270), "low", paced=True, real_window=True, real_sound=True)  # 60 fps with no GPU
THUMBNAIL = Staging((64, 48), "low", ticks_a_frame=12)  # really drawn: the driver that draws nothing leaks
# Every level has the first one's size, since larger houses would rightly take more memory.
SETTINGS = asdict(Settings(player_health=30.0))


class _Diarist(Planner):
    """The bot, which notes its deaths, its wins and each second's resident memory."""

    def __init__(self, simulation: Any) -> None:
        super().__init__(simulation)
        self.lives: set[tuple[int, int]] = set()
        self.resident: list[float] = []
        self._ticks = 0

    def command(self) -> Command:
        self._ticks += 1
        if self._ticks % TICKS_PER_SECOND == 0:
            self.lives.add((self.simulation.level, self.simulation.life))
            self.resident.append(resident_megabytes())
        return super().command()


def _endure(bench: Bench, ticks: int, warm_up: int, staging: Staging) -> list[Frame]:
    played = play(bench, house_game(HouseSetup(bench.seed, 1, SETTINGS)), _Diarist, ticks, warm_up, staging)
    diary = played.run.source
    assert isinstance(diary, _Diarist)
    levels = len({level for level, _ in diary.lives})
    bench.record("deaths", len(diary.lives) - levels, "")
    bench.record("level changes", levels - 1, "")
    bench.record("memory growth", growth(diary.resident), "MB")
    return played.frames


def _ten_minutes(bench: Bench) -> None:
    frames = _endure(bench, bench.shortened(10 * MINUTE), 60, SMALL_WINDOW)
    bench.record(
        "frames over 33 ms, late wake-ups included", sum(frame.seconds > HITCH for frame in frames), ""
    )
    if percentile([frame.seconds for frame in frames], 50) <= STEADY_FRAME:
        bench.record("hitches", sum(frame.busy_seconds > HITCH for frame in frames), "", "lower")


def _an_hour(bench: Bench) -> None:
    _endure(bench, bench.shortened(MINUTE), bench.shortened(59 * MINUTE), THUMBNAIL)


SCENES = [
    Scene(
        "ten-minutes",
        "Ten minutes of play at 60 frames a second, in a small window and through the sound device",
        _ten_minutes,
        (
            Budget(
                "Hitches in ten minutes", "hitches", 0, "", if_absent="It did not hold 60 frames a second"
            ),
            Budget(
                "Sound blocks missed in ten minutes",
                "missed sound blocks",
                0,
                "",
                if_absent="No sound device opened",
            ),
        ),
        needs_display=True,
        once=True,
        opt_in=True,
    ),
    Scene(
        "an-hour",
        "An hour of play, flat out, with a tiny frame drawn every 12 ticks. Those shown are of its last minute",
        _an_hour,
        (Budget("No growth in memory over an hour", "memory growth", ALLOCATOR_SLACK, "MB"),),
        once=True,
        opt_in=True,
    ),
]
