"""Several servers that share one world, cut into blocks. It knows no game.

A `Member` is one server's part. It holds a `Tenure` of each block that it runs, and each of those has a `Post` for
hand-offs. All of them talk through a `Bus` and never wait. Only `nats_bus` has a socket or a thread.
"""
