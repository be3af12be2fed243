"""The Well in the shell: its own entry, one more for each definition, and the host that attends any of them."""
