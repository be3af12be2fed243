"""The command line, and the only place that lists the games."""
