"""The games, and the shell that starts them. Each is rules and a view on top of `engine`."""
