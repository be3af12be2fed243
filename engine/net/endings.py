"""Why a link closes. The reason travels as text, but only these are ever shown: a stranger's words are not."""

from enum import StrEnum

from engine.core.errors import UserError


class Ending(StrEnum):
    """Its value is the reason that a link is closed with."""

    LEFT = "left"
    STOPPED = "the server was stopped"
    SILENT = "fell silent"
    SLOW = "fell too far behind"
    FLOODED = "sent too much"
    MALFORMED = "sent something malformed"
    WRONG_CODE = "has the wrong code"
    WRONG_SERVER = "is not the server of this code"
    VERSION = "is of another version"
    FULL = "the server is full"
    NAME_TAKEN = "the name is taken"
    BAD_NAME = "the name cannot be shown"
    ELSEWHERE = "joined from elsewhere"

    @staticmethod
    def of(reason: str) -> "Ending":
        """Any reason that is not listed says what was malformed."""
        return next((ending for ending in Ending if ending == reason), Ending.MALFORMED)

    @property
    def is_mishap(self) -> bool:
        """Whether it is the network's doing, so that the client will try again."""
        return self in (Ending.SILENT, Ending.SLOW)


_ASK = "Ask the host for the present code"
_TOLD = {
    Ending.LEFT: ("closed the connection", "Join again"),
    Ending.STOPPED: ("was stopped", "Join again when the host has started it"),
    Ending.SILENT: (
        "does not answer",
        "Check that it is running, and that no firewall is in the way of its UDP port",
    ),
    Ending.SLOW: ("dropped this connection, which could not keep up", "Check the network, and join again"),
    Ending.FLOODED: ("dropped this client for sending too much", "Join again"),
    Ending.MALFORMED: ("and this game do not understand one another", "Use the same version as the host"),
    Ending.WRONG_CODE: ("refused the join code, which is wrong", _ASK),
    Ending.WRONG_SERVER: ("is not the one that this join code was made by, so the code is wrong", _ASK),
    Ending.VERSION: ("runs another version of the game", "Use the same version as the host"),
    Ending.FULL: ("is full", "Try again when somebody has left"),
    Ending.NAME_TAKEN: ("knows another player by that name", "Choose another with --name"),
    Ending.BAD_NAME: ("cannot show that name", "Choose another with --name"),
    Ending.ELSEWHERE: ("let this player in from another window", "Give each window its own --name"),
}


class PartedError(UserError):
    """A server could not be reached, refused the client, or was lost."""

    def __init__(self, ending: Ending, server: str) -> None:
        cause, cure = _TOLD[ending]
        super().__init__(f"The server at {server} {cause}", cure)
        self.ending, self.server = ending, server
