"""One server that owns a world, and clients that show the part of it near their players.

A `Server` and a `Client` speak only through a `Link`. Numbered commands go up (`commands`). Snapshots of tables
come down in datagrams (`layout`, `mirror`, `replica`), and all that must arrive goes as `messages`.

Between machines the link is `quic`, on the `sockets` of a server that a join code (`codes`, `credentials`) names.
The server's `door` says who may come in, `company` who is there and what they say, and a client's `tether` redials.
Its `journal` is what a recording keeps.
"""
