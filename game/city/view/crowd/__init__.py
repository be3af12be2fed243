"""The people and goats, as a view draws them.

`casting` picks who is drawn and how finely, `game.city.motion` poses them, `dressing` turns the poses into instances
of the wardrobe's models, and `contact` finds where feet meet the ground. `crowd.Crowd` runs all four for a frame.
"""
