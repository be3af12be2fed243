"""The city as its server runs it: the loaded sectors, who and what is in them, and the systems that move them.

`world.World` holds the state, and `realm.CityRealm` steps and saves it. Nothing here knows of a window or a sound.
"""
