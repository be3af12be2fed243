"""What the city looks like: it turns the plan's sectors and outlines into the renderer's chunks.

Everything is a *stamp*: a piece of the forge's `kit`, placed, stretched and dyed in a `Look`. `houses`, `terrain`,
`fixtures` and their helpers decide what goes where on a `Site`, and one kernel, in `stamping`, makes the vertices.
`building` is the way in, and `objects` has the models of things that move.
"""
