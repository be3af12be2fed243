"""The options' list of a game's actions, each with the inputs that press it."""

import functools
from typing import TYPE_CHECKING

from engine.input.bindings import Bindings, changes, clear, fits, holder, rebind
from engine.ui.menus import Binding, BindingHeading, Button, Menu, Page, Widget
from game.shell.pages.dialogs import question_page
from game.shell.wording import say

if TYPE_CHECKING:
    from game.shell.entries.entry import Entry


def binding_widgets(entry: "Entry", menu: Menu) -> list[Widget]:
    """Taking an input from another action is allowed, and told."""
    session, label = entry.session, entry.session.theatre.prompts.label
    bindings = session.bindings_of(entry.name, entry.bindings)

    def store(new: Bindings) -> None:
        session.change(bindings=session.settings.bindings | {entry.name: changes(entry.bindings, new)})

    def change(action: str, slot: int, name: str) -> None:
        if not name:
            return store(clear(bindings, action, slot))
        if (held := holder(bindings, name)) and held[0] != action:
            loser, given = entry.action_name(held[0]), bindings.inputs[action][slot]
            swapped = say("bindings.swapped", action=loser, input=label(given)) if given else ""
            menu.toast(swapped or say("bindings.taken", action=loser, input=label(name)))
        store(rebind(bindings, action, slot, name))

    def ask_to_reset() -> Page:
        reset = functools.partial(store, entry.bindings)
        return question_page(say("options.reset"), say("bindings.reset"), say("options.reset"), reset)

    rows = [
        Binding(
            entry.action_name(action),
            tuple(name and label(name) for name in slots),
            functools.partial(fits, bindings),
            functools.partial(change, action),
        )
        for action, slots in bindings.inputs.items()
    ]
    return [
        BindingHeading(entry.title()),
        *rows,
        Button(say("options.reset"), lambda: menu.push(ask_to_reset), enabled=bindings != entry.bindings),
    ]
