"""Watching a recording of any game.

A `session.Replay` is the recording, ready to run with a window or without. In a window, `transport` is the
attendant: it turns the viewer's input into orders for the `deck` and the `free_camera`, which `bar`
and `buttons` draw.
"""
