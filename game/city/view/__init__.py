"""Shows the city from what its client knows. `view` puts a frame together from the rest."""
