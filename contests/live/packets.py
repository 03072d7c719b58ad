"""Server-sent events, encoded and compressed once for every spectator."""

import zlib

from contests.live.asgi import Message

_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


def _body(data: bytes) -> Message:
    return {"type": "http.response.body", "body": data, "more_body": True}


class Packet:
    """Its deflate blocks refer to nothing before them, so it can join any gzip stream anywhere."""

    __slots__ = ("gzipped", "plain")

    def __init__(self, text: str, gzip_header: bytes = b"") -> None:
        data = text.encode()
        deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        self.plain = _body(data)
        self.gzipped = _body(
            gzip_header + deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH)
        )


def frame_packet(revision: int, html: str) -> Packet:
    return Packet(f"event: frame\nid: {revision}\ndata: {html}\n\n")


OPENING = Packet("retry: 1000\n\n", _GZIP_HEADER)
HEARTBEAT = Packet("event: beat\ndata:\n\n")
ACCESS_LOST = Packet("event: gone\ndata:\n\n")
