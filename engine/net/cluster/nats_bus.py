"""`NatsBus`: a `Bus` on a NATS server with JetStream. All waiting is done on a thread of its own."""

import asyncio
import contextlib
import threading
import zlib
from collections import deque
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar
from urllib.parse import urlsplit

import nats
from nats.aio.msg import Msg
from nats.js import errors

from engine.core.errors import UserError
from engine.net.cluster.bus import BusError, Entry

PATIENCE = 5.0  # seconds for an answer
REDIAL_EVERY = 0.25
MOST_WAITING = 4096  # messages. The oldest go
HEADROOM = 1024  # bytes of NATS's largest message that its headers may need
MOST_CANCELLATIONS = 20
SCHEMES = "nats", "tls"
_FAULTS = nats.errors.Error, OSError, TimeoutError

Result = TypeVar("Result")


class NatsBus:
    """It redials for ever. Values are compressed in the store."""

    def __init__(self, url: str, name: str) -> None:
        """`name` is that of its bucket, and begins its subjects. Raises `UserError` if NATS cannot be used."""
        url, self.place = _parsed(url)
        self._name, self._client = name, nats.NATS()
        self._arrived: deque[tuple[str, bytes]] = deque(maxlen=MOST_WAITING)
        self._last_fault: Exception | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="nats", daemon=True)
        self._thread.start()
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._begin(self._connect(url)).result()
            on_failure.pop_all()

    def read(self, key: str) -> Future[Entry]:
        """As any bus's."""
        return self._begin(self._read(key))

    def write(self, key: str, value: bytes, revision: int) -> Future[int]:
        """As any bus's."""
        return self._begin(self._write(key, value, revision))

    def publish(self, subject: str, data: bytes) -> None:
        """While NATS is away it is dropped."""
        if self._client.is_connected:
            self._begin(self._client.publish(f"{self._name}.{subject}", data))

    def take(self) -> list[tuple[str, bytes]]:
        """As any bus's."""
        return [self._arrived.popleft() for _ in range(len(self._arrived))]

    def close(self) -> None:
        """Hang up, and end the thread."""
        self._begin(self._hang_up()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _begin(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _connect(self, url: str) -> None:
        try:
            await self._client.connect(
                url,
                error_cb=self._note,
                connect_timeout=int(PATIENCE),
                reconnect_time_wait=REDIAL_EVERY,  # type: ignore[arg-type]
                max_reconnect_attempts=1,
            )
        except (*_FAULTS, ValueError) as fault:
            cause = self._last_fault or fault
            # NATS hangs up as it refuses, which can overtake its reason.
            if isinstance(cause, ConnectionResetError | BrokenPipeError) or "authoriz" in str(cause).lower():
                cure = "Give them as nats://USER:PASSWORD@HOST:PORT"
                raise UserError(f"NATS at {self.place} refused the user or password", cure) from None
            cure = "Start it with nats-server -js, and check the address"
            raise UserError(f"NATS at {self.place} does not answer", cure) from None
        self._client.options["max_reconnect_attempts"] = -1
        try:
            self._store = await self._client.jetstream(timeout=PATIENCE).create_key_value(bucket=self._name)
            await self._client.subscribe(f"{self._name}.>", cb=self._hear)
        except errors.ServiceUnavailableError:
            raise UserError(f"NATS at {self.place} has no JetStream", "Start it with -js") from None
        except _FAULTS as fault:
            cure = "Check that JetStream has room, and that this user may use it"
            raise UserError(f"NATS at {self.place} cannot keep the world ({fault})", cure) from None

    async def _hang_up(self) -> None:
        """Some of the library's tasks go on after one cancellation, while NATS is away."""
        await asyncio.wait([asyncio.create_task(self._close_client())], timeout=1)
        for _ in range(MOST_CANCELLATIONS):
            if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks, timeout=0.1)

    async def _close_client(self) -> None:
        with contextlib.suppress(*_FAULTS):
            await self._client.close()

    async def _note(self, fault: Exception) -> None:
        """Or the library would log a traceback."""
        self._last_fault = fault

    async def _hear(self, message: Msg) -> None:
        self._arrived.append((message.subject.partition(".")[2], message.data))

    async def _read(self, key: str) -> Entry:
        await self._require_connection()
        try:
            entry = await self._store.get(key)
            return Entry(zlib.decompress(entry.value or b""), entry.revision or 0)
        except errors.KeyNotFoundError:
            return Entry(b"", 0)
        except (*_FAULTS, zlib.error) as fault:
            raise BusError(_cause(fault)) from None

    async def _write(self, key: str, value: bytes, revision: int) -> int:
        await self._require_connection()
        if len(packed := zlib.compress(value, 1)) > self._client.max_payload - HEADROOM:
            raise BusError("a block has outgrown its max_payload")
        try:
            return await self._store.update(key, packed, revision)
        except _FAULTS as fault:
            raise BusError(_cause(fault)) from None

    async def _require_connection(self) -> None:
        if not self._client.is_connected:
            await asyncio.sleep(REDIAL_EVERY)  # whoever asked will ask again at once
            raise BusError("the connection is lost")


def _cause(fault: Exception) -> str:
    return "it does not answer" if isinstance(fault, TimeoutError) else str(fault).removeprefix("nats: ")


def _parsed(url: str) -> tuple[str, str]:
    """In full, and as it may be shown: with no password."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url if "://" in url else f"nats://{url}")
        if parts.scheme in SCHEMES and parts.hostname and parts.port != 0:
            return parts.geturl(), parts.netloc.rpartition("@")[2]
    raise UserError("That is not the address of a NATS server", "Give it as nats://HOST:PORT")
