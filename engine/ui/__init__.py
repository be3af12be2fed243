"""Words, text, shapes and menus, laid out into a scene's overlay. It makes no GL call.

Text goes from a `phrasebook` through `direction`, `shaping`, `fitting` and `font` to a `canvas`, which is also where
`shapes` go. `menus`, `keycaps` and the other screens draw on a canvas, in the `theme`, for the `audience`.
"""
