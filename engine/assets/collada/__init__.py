"""COLLADA 1.4 and 1.5 into a `Model`. `reader` is the way in.

pycollada reads each primitive's inputs and indices. What it misreads or leaves out (accessors, holes,
transparency, samplers, nodes, controllers, animation) comes from the same XML tree, by way of `document`.
`exporters` lists where the programs that write these files depart from the specification.
"""
