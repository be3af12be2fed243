"""Plays a file manager's part in X's drag and drop."""

import os
from contextlib import closing
from urllib.parse import quote

from Xlib import X, display
from Xlib.protocol import event

from tests.platform.puppet import eventually

_VERSION = 5


def drop_files(display_name, window_id, paths):
    with closing(display.Display(display_name)) as server:
        atom = server.intern_atom
        target = server.create_resource_object("window", int(window_id))
        source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for message, details in (
            ("XdndEnter", [_VERSION << 24, atom("text/uri-list"), 0, 0]),
            ("XdndDrop", [0, X.CurrentTime, 0, 0]),
        ):
            data = 32, [source.id, *details]
            target.send_event(event.ClientMessage(window=target, client_type=atom(message), data=data))
        request = _answer(server)
        listing = "".join(f"file://{quote(os.fsencode(path))}\r\n" for path in paths)
        target.change_property(request.property, request.target, 8, listing.encode())
        copied = {
            name: getattr(request, name) for name in ("time", "requestor", "selection", "target", "property")
        }
        target.send_event(event.SelectionNotify(**copied))
        assert _answer(server).client_type == atom("XdndFinished")


def _answer(server):
    server.flush()
    eventually(lambda: server.pending_events() > 0, True)
    return server.next_event()
