"""What a dungeon looks and sounds like. A cell is one unit of the world wide, so all is built at about half size."""
