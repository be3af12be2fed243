"""The one error that is shown to users as a message, with no traceback."""

from os import PathLike


class UserError(Exception):
    """A fault that the user can put right. The command line prints it and exits 2."""

    def __init__(
        self, cause: str, cure: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        """`cause` and `cure` are sentences with no closing full stop; `line` counts from 1."""
        place = "" if file is None else f"{file}: " if line is None else f"{file}, line {line}: "
        super().__init__(f"{place}{cause}. {cure}.")
        self.cause, self.cure = cause, cure
