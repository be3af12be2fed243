"""A world under the sky, as plain data: where sun and moon are, what light they give, and chunks of land that come and go."""
