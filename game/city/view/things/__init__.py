"""Shows the objects: where they lie, fly or are held, and what flies off them."""
