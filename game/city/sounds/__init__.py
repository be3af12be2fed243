"""What the city sounds like, worked out from a client's tables and events alone. It needs no view.

`soundscape.CitySounds` is the way in. `stage` places and muffles sources, and `passers_by`, `surroundings` and
`happenings` cue what is in the `bank`. The recipes are in `game/forge/voices`.
"""
