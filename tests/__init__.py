"""The tests, one folder for each area. Helpers that they share are imported as `tests.…`."""
