"""How people and goats move their bodies: from a row of the `people` table to the place of every joint.

Rules give `commands`, which only write a few fields of a `person`. From those, `mixing` weighs the motions by
the `coordination` table and blends their keys from the `repertoire` into `controls`; `footwork` plants the feet;
and `anatomy` solves the joints. A `Poser` runs all that, for the crowd that is drawn and for the server's `hits`.
Nothing here needs GL or a model.
"""
