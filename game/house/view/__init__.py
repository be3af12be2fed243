"""Turns Zombie House's state and events into scenes and sounds. It never changes the state."""
