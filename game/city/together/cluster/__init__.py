"""The city on several servers, through `engine.net.cluster`.

`blocks` cuts the map. A `District` is the city's own rules, run for one block, and its `Border` hands over whoever
walks out. `Touch` lets people reach and bump what the `Fringe` has just beyond it. `ClusterRealm` shows a server's
districts and its `Neighbours`' to clients as one world, and the `Usher` sends each client to where its player is.
`serving` puts those on a socket, and `founding` makes sure that they agree.
"""
