"""Times as players read them."""


def clock(seconds: float) -> str:
    """Whole minutes and seconds, such as 1:05."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))
