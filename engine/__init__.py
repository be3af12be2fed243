"""The Afterimage engine: everything that is not one game's own. It never imports `game`."""
