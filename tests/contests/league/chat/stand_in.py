"""A chat service on loopback, which answers as Discord's and Slack's documentation says."""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesParser
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "s3cretPartOfTheAddress"
PATHS = {
    "discord": f"/api/webhooks/1234567890/{SECRET}",
    "slack": f"/services/T0001/B0001/{SECRET}",
    "json": f"/hooks/{SECRET}",
}


@dataclass(frozen=True)
class Received:
    path: str
    headers: Message
    body: bytes

    @property
    def parts(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        whole = BytesParser().parsebytes(head + self.body)
        if not whole.is_multipart():
            return {"payload_json": self.body}
        return {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in whole.get_payload()
        }

    @property
    def json(self):
        return json.loads(self.parts["payload_json"])


def answer(status, body=b"", **headers):
    def behave(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return behave


def hang(handler):
    """Until it is released, and then it takes the message."""
    handler.server.released.wait()
    as_documented(handler)


def hang_up(_handler):
    pass


def drip(start, each=b"a", pause=0.02):
    def behave(handler):
        handler.wfile.write(start)
        while not handler.server.released.wait(pause):
            handler.wfile.write(each)

    return behave


def as_documented(handler):
    got = handler.received
    if got.path.startswith(PATHS["discord"]):
        descriptions = [len(each.get("description", "")) for each in got.json["embeds"]]
        if not got.headers["User-Agent"]:
            answer(403)(handler)
        elif len(got.json["content"]) > 2000 or max(descriptions, default=0) > 4096:
            answer(400, b'{"message": "Invalid Form Body", "code": 50035}')(handler)
        else:
            (answer(200, b'{"id": "1"}') if "wait=true" in got.path else answer(204))(handler)
    elif got.path == PATHS["slack"]:
        texts = [block["text"]["text"] for block in got.json["blocks"] if "text" in block]
        fits = all(0 < len(text) <= 3000 for text in texts)
        (answer(200, b"ok") if fits else answer(400, b"invalid_blocks"))(handler)
    else:
        answer(204)(handler)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.received = Received(self.path, self.headers, body)
        behave = self.server.script.popleft() if self.server.script else as_documented
        self.server.received.append(self.received)
        with suppress(OSError):
            behave(self)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """Behaves as `script` says, one entry for each request, and after that as documented."""

    def __init__(self, tls=None, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.received, self.script, self.released = [], deque(), threading.Event()
        self.connections, self.tls = 0, tls
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def get_request(self):
        link, caller = super().get_request()
        self.connections += 1
        return self.tls.wrap_socket(link, server_side=True) if self.tls else link, caller

    def address(self, service="json", scheme="http"):
        return f"{scheme}://{self.host}{PATHS[service]}"

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()


@cache
def forbidden_address():
    """For a league whose messages go nowhere: no setting allows this stand-in."""
    return StandIn().address("discord", "https")
