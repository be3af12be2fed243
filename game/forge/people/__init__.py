"""The city's wardrobe: outfits, faces and headgear that fit together on one rig, and a goat.

Each is painted in greys, with a mask that says where a person's own colours go. `build` writes
`models/people` and `textures/people`, which `game.city.view.wardrobe` reads.
"""

from collections.abc import Sequence

from engine.core.errors import UserError
from game.forge.people import callings, faces, goat, headgear, outfits

ARTICLES = outfits.ARTICLES | callings.ARTICLES | faces.ARTICLES | headgear.ARTICLES | {"goat": goat.ARTICLE}


def build(names: Sequence[str]) -> None:
    """Rebuild the named articles, or all of them."""
    for name in names:
        if name not in ARTICLES:
            raise UserError(f"The wardrobe has nothing called {name!r}", f"Choose from {', '.join(ARTICLES)}")
    for name in names or ARTICLES:
        ARTICLES[name].write(name)
