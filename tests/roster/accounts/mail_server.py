"""Just enough of a mail server to take a mail, or to refuse it at a chosen stage."""

from contextlib import contextmanager
from itertools import takewhile
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread


class Conversation(StreamRequestHandler):
    def answer(self, stage, code):
        is_refused = self.server.refuses == stage
        self.wfile.write(b"554 No\r\n" if is_refused else b"%d Yes\r\n" % code)
        return not is_refused

    def handle(self):
        if not self.answer("greeting", 220):
            return
        for line in self.rfile:
            verb = line[:4].decode().upper()
            if self.answer(verb, {"DATA": 354, "QUIT": 221}.get(verb, 250)) and verb == "DATA":
                self.server.mails.append(b"".join(takewhile(b".\r\n".__ne__, self.rfile)))
                self.answer("taken", 250)


@contextmanager
def mail_server():
    with TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.refuses, server.mails = None, []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
