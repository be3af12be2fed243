"""`Lodge`: a server that the launcher starts, in a process of its own, so that no menu or slow frame holds it up."""

import subprocess
import sys
import tempfile
from pathlib import Path

import game
from engine.core.errors import UserError
from engine.net.codes import JoinCode, read_code

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
SERVE = sys.executable, "-m", "game", "serve"
_SECONDS_TO_SAVE = 20


class Lodge:
    """The server stops when its standard input closes, so it does not outlive the launcher, even a killed one."""

    def __init__(self, listen: str, hour: float | None) -> None:
        """Starts it, without waiting."""
        options = ["--listen", listen, "--attended", *([] if hour is None else ["--hour", str(hour)])]
        self._has_started = False
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (`stop` closes it)
        self._process = subprocess.Popen(
            [*SERVE, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=Path(game.__path__[0]).parent,
        )

    @property
    def is_running(self) -> bool:
        """False once it has stopped, for whatever reason."""
        return self._process.poll() is None

    def wait_for_code(self) -> JoinCode:
        """Raises `UserError`, with the server's last words, if it could not start."""
        assert self._process.stdout
        if line := self._process.stdout.readline():
            self._has_started = True
            return read_code(line.decode())
        self._log.seek(0)
        last = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(
            "The server did not start", last.rstrip(".") or "Try `python -m game serve` to see why"
        )

    def stop(self) -> None:
        """Wait while it saves. One that is still starting has nothing to save, and may take long to notice."""
        if not self._has_started:
            self._process.kill()
        try:
            self._process.communicate(timeout=_SECONDS_TO_SAVE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._log.close()
