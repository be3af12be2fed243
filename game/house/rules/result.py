"""How a level was won."""

from dataclasses import dataclass

from engine.sim.tick import TICKS_PER_SECOND


@dataclass(frozen=True)
class Result:
    """It is fixed on the tick that the exit is reached. Ticks count play, and not the pauses after deaths."""

    level: int
    difficulty: str
    lives: int
    ticks: int  # over all lives
    last_life_ticks: int
    relic: bool  # whether it was taken
    has_relic: bool  # whether the house held one
    felled: int  # zombies, by any self, in the winning life
    par_lives: int
    par_time: float  # seconds, over all lives

    @property
    def seconds(self) -> float:
        """The time played, over all lives."""
        return self.ticks / TICKS_PER_SECOND

    @property
    def within_par_lives(self) -> bool:
        """Whether it took no more lives than the par."""
        return self.lives <= self.par_lives

    @property
    def within_par_time(self) -> bool:
        """Whether it took no more time than the par."""
        return self.seconds <= self.par_time
