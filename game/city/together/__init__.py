"""The city with others in it: `hosting` runs a server, and `joined` is a player's end of one, which `recorded` replays.

A server describes its city in a `charter`, and knows players by their `identity`. `goals` and `throng` are bots, and
`lodge` keeps a server running beside the launcher. `docs/hosting.md` is the manual.
"""
