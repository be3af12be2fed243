"""Turns a floor plan into a house to look at.

`site` surveys the plan. `furnishing`, `lighting` and `decoration` then place props and lamps on it, as
`styles` tells them, and `shell` builds floors, walls and ceilings around what they placed.
"""

from engine.core.chance import stream
from engine.scene.scenery import Scenery
from game.house.plan import Plan
from game.house.view.scenery import decoration, furnishing, shell
from game.house.view.scenery.lamp_list import LampList
from game.house.view.scenery.lighting import Lighting
from game.house.view.scenery.measures import CEILING
from game.house.view.scenery.props import PropList
from game.house.view.scenery.site import Site
from game.house.view.scenery.wall_space import WallSpace


def dress(plan: Plan, detailed: bool) -> Scenery:
    """The scenery of a plan, which depends on nothing else. It is safe to call from any thread.

    Without `detailed` it is the same house, lit the same, with flat trim, plain props and no litter.
    """
    site = Site(plan)
    props, lamps = PropList(detailed), LampList(site)
    chance = stream(plan.seed, "scenery", *plan.exit)
    furniture = furnishing.furnish(site, props, chance)
    wall_space = WallSpace(site, furniture.heights)
    decoration.frame_doorways(site, props)
    decoration.cover_joins(site, props)
    lighting = Lighting(site, wall_space, furniture, props, lamps, chance)
    lighting.mark_exit()
    lighting.mark_relic()
    for space in site.spaces:
        lighting.light(space)
        decoration.hang(space, wall_space, props, chance)
        if not site.walls[space.rect.slices].any():
            decoration.lay_rug(space, props, chance)
        if detailed:
            decoration.bracket_joists(space, wall_space, props)
    if detailed:
        decoration.litter(site, props, chance)
    return Scenery(
        walls=site.walls,
        heights=furniture.heights,
        ceiling=CEILING,
        surfaces=shell.surfaces(site, wall_space.gaps, detailed),
        props=props.finished(),
        lamps=tuple(lamps.lamps),
        beams=tuple(lamps.beams),
    )
