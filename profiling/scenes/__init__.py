"""What `python profiling` measures. Each file here holds a list called `SCENES`, and is found by being here."""
