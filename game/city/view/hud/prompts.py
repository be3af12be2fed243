"""The offers of the moment, in words, with the keys that take them up."""

from typing import NamedTuple

from engine.anim.vectors import Vector
from engine.ui.audience import audience
from engine.ui.phrasebook import Phrasebook
from game.city.client import CityClient
from game.city.controls import BINDINGS, USE
from game.city.plan.kinds import GAMES
from game.city.rules.things.kinds import KINDS, NAMES
from game.city.rules.things.offers import DEEDS, Around, Offer, kegs_at, offers

say = Phrasebook(__file__)
_ACTIONS = {button: action for action, button in BINDINGS.buttons.items()}


class Prompt(NamedTuple):
    """One line. With no `key`, it says why something cannot be done."""

    key: str
    text: str
    mark: Vector | None = None  # the place of what it is about


def around_player(client: CityClient) -> Around | None:
    """None until their sector has come."""
    if (sector := client.sector) is None:
        return None
    notes = client.notes.get(sector.key, {})
    return Around(client.land, client.people, 0, client.things, sector, notes, int(client.tick))


def offers_to(client: CityClient) -> list[Offer]:
    """As the server would find them, but that a doorway comes before any other use."""
    found = offers(around) if (around := around_player(client)) else []
    return found if client.doorway is None else [each for each in found if DEEDS[each.deed][0] != USE]


def prompts_for(client: CityClient, offered: list[Offer]) -> list[Prompt]:
    """Those about something in reach come first."""
    prompts = [_worded(client, offer) for offer in offered]
    if (doorway := client.doorway) is not None:
        prompts.insert(0, Prompt(audience.prompt("use"), say(f"doorway.{GAMES[doorway]}")))
    return prompts


def _worded(client: CityClient, offer: Offer) -> Prompt:
    thing, mark = (
        say(f"thing.{NAMES[offer.kind]}"),
        offer.place if offer.target or offer.deed == "blast" else None,
    )
    if offer.refusal:
        return Prompt("", say(f"refusal.{offer.refusal}", kilograms=round(KINDS["mass"][offer.kind])), mark)
    count = 1 + len(kegs_at(client.things, offer.place)) if offer.deed in ("light", "blast") else 1

    text = say(f"deed.{offer.deed}", thing=thing, count=count)
    return Prompt(audience.prompt(_ACTIONS[DEEDS[offer.deed][0]]), text, mark)
