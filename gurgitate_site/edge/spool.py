"""Bytes on their way between a client and Django: a few in memory, the rest on disk."""

from http import HTTPStatus
from tempfile import SpooledTemporaryFile

from django.conf import settings

from gurgitate_site.edge.quota import Quota
from gurgitate_site.edge.refusals import Refused

PIECE = 64 * 1024

_quota = Quota(
    "transfers under way", settings.LIMITS.waiting_bytes, settings.LIMITS.waiting_bytes_per_address
)


class Spool:
    def __init__(self, address: str) -> None:
        self._address = address
        self._file: SpooledTemporaryFile[bytes] | None = None
        self.size = self._read = 0

    @property
    def unread(self) -> int:
        return self.size - self._read

    def write(self, data: bytes) -> None:
        _quota.take(self._address, len(data))
        end, self.size = self.size, self.size + len(data)
        try:
            self._file = self._file or SpooledTemporaryFile(PIECE, buffering=0)  # noqa: SIM115
            self._file.seek(end)
            self._file.write(data)
            if self._file.tell() != self.size:
                raise OSError("Only a part was written.")
        except OSError as error:
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, "The site’s disk is full.") from error

    def read(self) -> bytes:
        if not self._file:
            return b""
        self._file.seek(self._read)
        piece = self._file.read(PIECE)
        self._read += len(piece)
        return piece

    def close(self) -> None:
        if self.size:
            _quota.release(self._address, self.size)
        if self._file:
            self._file.close()
        self._file, self.size, self._read = None, 0, 0
