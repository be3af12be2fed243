"""Zombie House in the shell: its campaign's menus, its results and ending, and its saves."""
