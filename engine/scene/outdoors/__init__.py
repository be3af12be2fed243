"""A world under the sky, as plain data: where sun and moon are, their light, and chunks of land that come and go."""
