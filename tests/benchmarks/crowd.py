"""Many spectators on raw sockets, cheap enough not to be what is measured."""

import resource
import selectors
import socket
import time

SMALLEST_FRAME = 80  # Bytes. The opening and heartbeats are shorter.


class Spectator:
    def __init__(self, port, path, headers):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode())
        self.socket.setblocking(False)
        self.received = 0
        self.size = 0

    def read(self):
        """Whether a frame has just arrived whole."""
        data = self.socket.recv(1 << 17)
        if not data:
            raise ConnectionError("The server hung up on a spectator.")
        if data.startswith(b"HTTP/1.1 "):
            data = data.partition(b"\r\n\r\n")[2]
        self.received += len(data)
        if not self.ends_message(data):
            return False
        self.size, self.received = self.received, 0
        return self.size >= SMALLEST_FRAME

    def ends_message(self, data):
        return data.endswith((b"\r\n", b"\n\n"))


class WebSocketSpectator(Spectator):
    """It takes only compressed messages, of 126 bytes to 64 KB."""

    HANDSHAKE = (
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
    )

    def __init__(self, port, path, headers):
        super().__init__(port, path, headers + self.HANDSHAKE)
        self.expected = 0

    def ends_message(self, data):
        if data and self.received == len(data):
            assert data.startswith(b"\xc1\x7e"), data[:20]
            self.expected = 4 + int.from_bytes(data[2:4])
        return self.received == self.expected


class Crowd:
    def __init__(self, port, paths, headers="Accept-Encoding: gzip\r\n", kind=Spectator):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
        self.selector = selectors.DefaultSelector()
        self.spectators = [kind(port, path, headers) for path in paths]
        for spectator in self.spectators:
            self.selector.register(spectator.socket, selectors.EVENT_READ, spectator)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for spectator in self.spectators:
            spectator.socket.close()
        self.selector.close()

    def arrivals(self, timeout):
        for key, _ in self.selector.select(timeout):
            if key.data.read():
                yield key.data

    def next_frame(self, patience=60):
        """The time at which the last spectator had the next frame."""
        waiting = set(self.spectators)
        deadline = time.perf_counter() + patience
        while waiting:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"{len(waiting)} spectators were left stale.")
            waiting.difference_update(self.arrivals(1))
        return time.perf_counter()

    def settle(self, quiet=0.5):
        while self.selector.select(quiet):
            list(self.arrivals(0))
