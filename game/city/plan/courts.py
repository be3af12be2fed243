"""Hollows in the blocks between lanes: courts behind doors, blind alleys, and recesses that break up the fronts."""

from collections.abc import Iterator

from game.city.plan import props
from game.city.plan.ground import STEP
from game.city.plan.kinds import Feature, Ground, Place, Solid
from game.city.plan.quarters import CHARACTERS
from game.city.plan.rect import Rect, Way, opposite
from game.city.plan.runs import Run, wall_runs
from game.city.plan.sector import DOOR_SIZE
from game.city.plan.site import UNBUILT, Site

RECESSES, ALLEYS = 9, 2
HOUSE_DEPTH = 3  # left between a hollow and whatever is next


def hollow_out(site: Site) -> None:
    """Each hollow is level with the lane that it opens from."""
    runs = wall_runs(site, site.solid == UNBUILT)
    site.chance.shuffle(runs)
    wanted = {_court: CHARACTERS[site.quarter].courts, _alley: ALLEYS, _recess: RECESSES}
    for run in runs:
        for make, count in wanted.items():
            if count and run.length >= 3 and make(site, run):
                wanted[make] -= 1
                break


def _behind(site: Site, mouth: Rect, inward: Way, depth: int, wider: int = 0, gap: int = 0) -> Rect | None:
    """The tiles behind a piece of wall, if there is room for them and for houses round them."""
    axis = abs(inward[1])
    first, last = mouth.span(1 - axis)
    if gap:
        mouth = mouth.beside(inward, gap)
    along = mouth.beside(inward, depth).span(axis)
    around = mouth.beside(inward, depth + HOUSE_DEPTH).span(axis)
    margin = wider + (HOUSE_DEPTH if depth > 2 else 1)
    if site.is_unbuilt(Rect.of(axis, around, (first - margin, last + margin))):
        return Rect.of(axis, along, (first - wider, last + wider))
    return None


def _mouth(site: Site, run: Run, width: int) -> tuple[Rect, int]:
    """Some of a run's tiles, and their level."""
    mouth = run.part(site.chance.randint(0, run.length - width), width)
    return mouth, round(site.height_at(*mouth.middle) / STEP)


def _court(site: Site, run: Run) -> bool:
    (step, level), inward = _mouth(site, run, 1), opposite(run.facing)
    court = _behind(site, step, inward, site.chance.randint(5, 6), wider=site.chance.randint(2, 3), gap=1)
    if court is None or not site.is_unbuilt(court.grown(1)):
        return False
    door = step.beside(inward)
    site.fill(court.beside(run.facing), Solid.GARDEN_WALL)
    site.level(court, level, site.chance.choice((Ground.FLAGS, Ground.GRASS, Ground.COBBLES)))
    site.level(door, level, Ground.PAVING)
    site.kept_clear[door.grown(1).tiles] = site.private[court.tiles] = site.private[door.tiles] = True
    site.put("door", door.middle, run.facing)
    floor = level * STEP
    site.feature(Feature.ARCH, door.middle, floor, run.facing, (1, DOOR_SIZE[1] + 0.5, 1), top=floor + 3.3)
    x, z = court.middle
    props.plant(site, site.chance.choice(CHARACTERS[site.quarter].trees), Rect.sized(int(x), int(z)))
    for kind, (column, row) in zip(
        (Feature.PLANTER, Feature.STACK, Feature.PLANTER), _nooks(court), strict=False
    ):
        props.try_prop(site, kind, column, row, run.facing, site.chance.randrange(2))
    props.strew(site, court, "jar", "jar", "basket", "fruit", "bread")
    return True


def _nooks(rect: Rect) -> Iterator[tuple[int, int]]:
    yield from ((rect.west, rect.north), (rect.east - 1, rect.south - 1), (rect.west, rect.south - 1))


def _alley(site: Site, run: Run) -> bool:
    (mouth, level), inward = _mouth(site, run, 3), opposite(run.facing)
    alley = _behind(site, mouth, inward, site.chance.randint(6, 9))
    if alley is None:
        return False
    site.level(alley, level, Ground.COBBLES)
    site.kept_clear[mouth.tiles] = True
    site.spanned.append((alley, abs(inward[1])))
    props.strew(site, alley, "crate", "stone", "jar")
    site.place(Place.MEETING, alley.middle, inward)
    return True


def _recess(site: Site, run: Run) -> bool:
    (mouth, level), inward = (
        _mouth(site, run, min(run.length, site.chance.randint(3, 6))),
        opposite(run.facing),
    )
    recess = _behind(site, mouth, inward, site.chance.choice((1, 1, 2)))
    if recess is None or site.solid[mouth.tiles].any():
        return False
    site.level(recess, level, Ground(site.ground[mouth.north, mouth.west]))
    site.busy[recess.tiles] = site.busy[mouth.north, mouth.west]
    site.kept_clear[mouth.tiles] = True
    back = recess.beside(inward).beside(run.facing)
    kind = site.chance.choice((Feature.BENCH, Feature.PLANTER, Feature.PLANTER, Feature.STACK, Feature.TREE))
    if kind != Feature.TREE:
        props.try_prop(site, kind, back.west, back.north, run.facing, site.chance.randrange(2))
    elif recess != back:
        x, z = recess.before(run.facing, -0.5)
        props.plant(site, site.chance.choice(CHARACTERS[site.quarter].trees), Rect.sized(int(x), int(z)))
    return True
