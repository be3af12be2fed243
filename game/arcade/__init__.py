"""The Well: shows and sounds any game that `engine.rules` can play. Its own five are XML files in `games/`."""
