"""One file for each step of a frame, in the order that `Renderer.draw` runs them."""
