"""The recipes that build `models/`, `textures/` and `sounds/`. Never imported at play time."""
