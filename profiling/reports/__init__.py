"""A session's results for people and for other tools: the terminal, JSON, CSV, a Chrome trace and one web page."""
