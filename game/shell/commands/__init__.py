"""One module for each command, with a `run(arguments)` that returns the exit status. Only one is imported."""
