"""One life in a house, tick by tick."""

from engine.sim.events import EVENT, NOBODY, EventLog, emit
from engine.sim.tick import TICK, Command
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.bodies import Bodies, fall
from game.house.rules.combat import fight
from game.house.rules.events import GAVE_UP
from game.house.rules.feats import use_skills
from game.house.rules.horde import note_hits
from game.house.rules.level import Level
from game.house.rules.masters import masters_at_rest
from game.house.rules.past_selves import PastSelves
from game.house.rules.player import GIVE_UP_TICKS, Player
from game.house.rules.relic import Relic

DEATH_PAUSE = 48  # ticks
VICTORY_PAUSE = 120  # ticks
SPARE_EVENTS = 1024  # beyond two for each actor


class Life:
    """Everything that a death puts back. It changes nothing outside itself, so it can be lived again."""

    def __init__(self, level: Level, past_selves: PastSelves, has_relic: bool) -> None:
        """`has_relic` says whether an earlier life took the relic."""
        self._level, self._past_selves = level, past_selves
        self.actors = level.starting_actors(len(past_selves))
        self.bodies = Bodies.at_rest(self.actors.kind, level.settings)
        self.masters = masters_at_rest(self.actors)
        self.log = EventLog.with_room_for(2 * len(self.actors.kind) + SPARE_EVENTS, EVENT)
        self.player = Player(self.actors, self.bodies, level.settings, self.log)
        self.relic = Relic(level.plan, has_relic)
        self.ticks = 0
        self.paused_ticks = 0  # since the player fell or escaped, that tick included
        self.escaped = False

    @property
    def ending(self) -> float:
        """0 in play. From a death or an escape it rises to 1."""
        return min(self.paused_ticks / (VICTORY_PAUSE if self.escaped else DEATH_PAUSE), 1.0)

    def play(self, command: Command) -> None:
        """Zombies decide on what the last tick left; then everybody moves; then blows land."""
        level, actors, bodies, log = self._level, self.actors, self.bodies, self.log
        is_playing = self.paused_ticks == 0
        self.ticks += 1

        level.horde.think(self.ticks, actors, bodies, self.masters, log)
        if is_playing:
            self.player.obey(command)
        elif self.escaped:
            self.player.obey(Command())
        self._past_selves.replay(self.ticks, actors, bodies, log)
        if level.has_skills:
            use_skills(self.masters, actors, bodies, level.ground, log)

        hits = level.world.step(actors.position, bodies.velocity, actors.radius, TICK, bodies.mode)
        note_hits(actors, bodies, hits, log)
        if is_playing and actors.health[PLAYER_ROW] > 0:
            self._leave_if_due()
        fight(actors, bodies, level.first_past, level.walkable, level.settings.reach, log)

        if level.plan.plates:
            self.relic.feel(actors, log)
            if is_playing:
                self.relic.offer(actors, log)
        if self.escaped or actors.health[PLAYER_ROW] <= 0:
            self.paused_ticks += 1

    def escape(self) -> None:
        """End the life with the player out of the house. Nobody can fall after that."""
        self.escaped = True
        self.bodies.damage[:] = 0

    def _leave_if_due(self) -> None:
        x, y = self.actors.position[PLAYER_ROW].tolist()
        if (int(x), int(y)) == self._level.plan.exit:
            self.escape()
        elif self.player.giving_up_ticks >= GIVE_UP_TICKS:
            emit(self.log, GAVE_UP, PLAYER_ROW, NOBODY, 0.0)
            fall(self.actors, self.bodies, PLAYER_ROW, NOBODY, self.log)
