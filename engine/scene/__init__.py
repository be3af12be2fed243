"""What to show and play this frame, as plain data. Views fill it; renderer and mixer read it."""
