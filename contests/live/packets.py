"""Server-sent events, encoded and compressed once for every spectator.

A gzip reader holds the last 32 KB that it was sent, and deflate can refer back to them. One frame
is nearly the same as the one before, so a reader who has that one needs only a few hundred bytes.
"""

import zlib
from functools import cached_property

_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_WINDOW = 2**zlib.MAX_WBITS


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)


def _deflate(data: bytes, before: bytes) -> bytes:
    deflater = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=-zlib.MAX_WBITS, zdict=before)
    return deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH)


class Packet:
    """One event, as plain text and in two compressed forms, each a whole HTTP chunk."""

    def __init__(self, text: str, before: bytes = b"") -> None:
        self.data = text.encode()
        self.plain = _chunk(self.data)
        self.before = before
        self.following = _chunk(_deflate(self.data, before))
        """Only for a reader whose stream so far ends with `before`."""
        self.tail = self.data
        """What the stream of such a reader is then known to end with."""

    @cached_property
    def alone(self) -> bytes:
        """Refers to nothing before it, so it can join any gzip stream anywhere."""
        return _chunk(_deflate(self.data, b"")) if self.before else self.following


def frame_packet(revision: int, html: str, before: bytes) -> Packet:
    return Packet(f"event: frame\nid: {revision}\ndata: {html}\n\n", before)


def heartbeat(before: bytes) -> Packet:
    """Its tail keeps the frame before it, which the next frame will refer to."""
    packet = Packet("event: beat\ndata:\n\n", before)
    packet.tail = (before + packet.data)[-_WINDOW:]
    return packet


def opening(*, gzip: bool) -> bytes:
    data = b"retry: 1000\n\n"
    return _GZIP_HEADER + _deflate(data, b"") if gzip else data


ACCESS_LOST = Packet("event: gone\ndata:\n\n")
