from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from engine.anim import posed_positions
from engine.sim.events import EVENT
from engine.sim.tick import TICK
from game.house.rules.actors import Actors
from game.house.rules.masters import MASTER_STATE
from game.house.view.figures import Figures


class Stage:
    """Actors that a test moves by hand, three metres apart from (20, 20) south and facing east, with their figures."""

    def __init__(self, *kinds):
        places = [(20, 20 + 3 * row) for row in range(len(kinds))]
        self.actors = Actors.standing(kinds, places, np.zeros(len(kinds)), np.ones(len(kinds)))
        self.plan = SimpleNamespace(walkable=np.ones((128, 128), bool))
        self.masters = np.zeros(0, MASTER_STATE)
        self.figures = Figures(self)

    def tick(self, count=1, velocity=(0, 0), events=()):
        for _ in range(count):
            self.actors.moving[:] = np.any(velocity)
            self.actors.position[:] += np.multiply(velocity, TICK)
            self.figures.observe(np.array(list(events), EVENT))

    def batch(self, row=-1, blend=1.0):
        """One actor alone, at full detail."""
        shown = np.zeros(len(self.actors.kind), bool)
        shown[row] = True
        (batch,) = self.figures.batches(blend, shown, (0, 0, 0), 100)
        return batch

    def vertices(self, *joints, row=-1, blend=1.0):
        """Where an actor's vertices are in the world: those that chiefly follow `joints`, or all."""
        batch = self.batch(row, blend)
        mesh, skeleton = batch.model.parts[0].mesh, batch.model.skeleton
        if joints:
            chosen = np.isin(np.array(skeleton.names)[skeleton.palette_joints][mesh.joints[:, 0]], joints)
            fields = {name: getattr(mesh, name)[chosen] for name in ("positions", "joints", "weights")}
            mesh = replace(mesh, **fields)
        return (
            posed_positions(mesh, batch.palettes[0]) @ batch.transforms[0, :, :3].T
            + batch.transforms[0, :, 3]
        )


@pytest.fixture
def stage():
    return Stage
