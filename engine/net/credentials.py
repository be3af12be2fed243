"""A server's key, certificate and secret, which all follow from one seed that it keeps in a private file."""

import datetime
import hashlib
import hmac
import os
import re
import secrets
import tempfile
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from engine.core.errors import UserError
from engine.core.files import read_lines
from engine.net.codes import PIN_BYTES, SECRET_BYTES, Address, JoinCode

SEED_BYTES = 32
PORTS = range(20_000, 30_000)  # below those that systems hand out by themselves
_KEPT = 16  # bytes of a seed that renewing leaves
_HEADING = "afterimage key 1"


class Credentials:
    """Servers that share a `seed` share a join code, but for its address."""

    def __init__(self, seed: bytes) -> None:
        self.seed, self.secret = seed, derived(seed, b"secret")[:SECRET_BYTES]
        self.port = PORTS[int.from_bytes(derived(seed[:_KEPT], b"port")) % len(PORTS)]  # if none is asked for
        self.key = Ed25519PrivateKey.from_private_bytes(derived(seed[:_KEPT], b"key"))
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "afterimage")])
        valid = datetime.datetime(2000, 1, 1), datetime.datetime(9999, 1, 1)  # a pin does not expire
        self.certificate = x509.CertificateBuilder(name, name, self.key.public_key(), 1, *valid).sign(
            self.key, None
        )

    def code(self, address: Address) -> JoinCode:
        """For friends who reach the server at that address."""
        return JoinCode(address, pin_of(self.certificate), self.secret)


def pin_of(certificate: x509.Certificate) -> bytes:
    """What a join code says of its server's certificate."""
    key = certificate.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return hashlib.sha256(key).digest()[:PIN_BYTES]


def derived(seed: bytes, purpose: bytes) -> bytes:
    """32 bytes that tell nothing of the seed, or of those for another purpose."""
    return hmac.digest(seed, purpose, "sha256")


def stored_credentials(path: Path, renew: bool = False) -> Credentials:
    """Those of a key file. Renewing them changes the secret, but not the key that players know the server by."""
    if renew:
        _write_seed(path, stored_seed(path)[:_KEPT] + secrets.token_bytes(SEED_BYTES - _KEPT))
    return Credentials(stored_seed(path))


def _write_seed(path: Path, seed: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent)  # private from the start
    with os.fdopen(handle, "w") as file:
        file.write(f"{_HEADING}\n{seed.hex()}\n")
        file.flush()
        os.fsync(handle)
    Path(draft).replace(path)


def stored_seed(path: Path) -> bytes:
    """A secret from a file that only its owner can read, which is made if need be."""
    if not path.exists():
        _write_seed(path, secrets.token_bytes(SEED_BYTES))
    text = " ".join(" ".join(read_lines(path, 1000)).lower().split())
    if not (found := re.fullmatch(f"{_HEADING} ([0-9a-f]{{{2 * SEED_BYTES}}})", text)):
        raise UserError("is a key that is damaged, or from a later version", "Delete it for a new one", path)
    return bytes.fromhex(found[1])
