"""Every structure in the city's quarry blown up in turn, to show that solving and filming a collapse stall no frame."""

from engine.sim.tick import Command
from game.city.launch import CitySetup, city_game
from game.city.rules.events import BLAST, emit
from game.city.rules.masonry.blocks import NOTE, STANDING, Blocks
from game.city.rules.masonry.events import FUSE_LIT, FUSE_TICKS
from game.city.simulation import CitySimulation
from harness.play import Staging, play
from harness.scene import UNDRAWN, Bench, Budget, Scene
from scenes.endurance import HITCH

KEG = 5.0  # kg
STRUCTURES = 5
TICKS_A_BLAST = FUSE_TICKS + 60


class _Quarryman:
    """It stands still, and has a keg lit at the foot of one structure after another."""

    def __init__(self, simulation: CitySimulation) -> None:
        self.world, self._ticks = simulation.world, 0
        self.quarry = next(sector for sector in self.world.sectors.values() if sector.masonry)

    def command(self) -> Command:
        blast, ticks = divmod(self._ticks, TICKS_A_BLAST)
        if ticks == 0 and blast < len(self.quarry.masonry):
            x, y, z = self.quarry.masonry[blast].corner
            emit(self.world.log, FUSE_LIT, 0, 0, KEG, (x - 0.2, y + 0.15, z + 0.5), BLAST)
        self._ticks += 1
        return Command()


def _blasts(bench: Bench) -> None:
    ticks = (1 if bench.quick else STRUCTURES) * TICKS_A_BLAST + FUSE_TICKS
    played = play(
        bench, city_game(CitySetup(bench.seed), patient=False), _Quarryman, ticks, 60, Staging(paced=True)
    )
    quarryman = played.run.source
    assert isinstance(quarryman, _Quarryman)
    blocks = Blocks.of(quarryman.quarry, quarryman.world.notes[quarryman.quarry.key].get(NOTE))
    bench.record("blocks fallen", int((blocks.states != STANDING).sum()), "")
    bench.record("longest frame", max(frame.busy_seconds for frame in played.frames) * 1e3, "ms", "lower")
    bench.record("hitches", sum(frame.busy_seconds > HITCH for frame in played.frames), "", "lower")


SCENES = [
    Scene(
        "city-blast",
        "Five charges in the quarry at 60 frames a second, with nothing drawn",
        _blasts,
        (Budget("Hitches while masonry is solved", "hitches", 0, ""),),
        environment=UNDRAWN,
        once=True,
        opt_in=True,
    )
]
