"""The city with friends, in a window: the launcher's `lobby`, the game's `host`, and its `talk`."""
