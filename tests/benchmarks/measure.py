"""What the benchmarks share: a host's clicks, and percentiles."""

import http.client
import math
import os
import re
import time
from pathlib import Path
from urllib.parse import urlencode

from tests import cast

CSRF = "c" * 32


def percentile(samples, share):
    return sorted(samples)[math.ceil(share * len(samples)) - 1]


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


def spread(samples):
    return f"median {ms(percentile(samples, 0.5))}, p99 {ms(percentile(samples, 0.99))}"


class Visitor:
    """One signed-in browser on one kept-alive connection."""

    def __init__(self, port, user):
        self.link = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        cookies = cast.session_cookie(user) | {"csrftoken": CSRF}
        self.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": CSRF,
            "Accept-Encoding": "gzip",
        }

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.link.close()

    def ask(self, path, form=None, *, htmx=False):
        headers = self.headers | (cast.HTMX if htmx else {})
        if form is None:
            self.link.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            self.link.request("POST", path, urlencode(form, doseq=True).encode(), headers)

    def answer(self):
        response = self.link.getresponse()
        body = response.read()
        assert response.status in {200, 302}, response.status
        return body

    def draw(self, contest, seen):
        self.ask(f"/contests/{contest.pk}/advance/", {"step": "card", "seen": seen}, htmx=True)


def process_status(server, field):
    """A number from the server's /proc status, such as VmRSS (in KB) or Threads."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1])


def cpu_seconds(server):
    """The processor time that the server has used, which other load on the machine leaves alone."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def timed(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start
