"""Bodies from words. `words` turns a description into a `row` of numbers, by the data in `words.toml`.

`roster` lists the descriptions that walk the city, and `skeleton` fits the one rig to each. Nothing here
needs a model or GL, so the server uses it too; `game.city.view.wardrobe` finds the meshes that a row names.
"""
