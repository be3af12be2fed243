"""One server that owns a world, and clients that show the part of it near their players.

A `Server` and a `Client` speak only through a `Link`. Numbered commands go up (`commands`). Snapshots of tables
come down in datagrams (`layout`, `mirror`, `replica`), and all that must arrive goes as `messages`.
"""
