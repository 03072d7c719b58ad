from contextlib import contextmanager

import httpx


@contextmanager
def listening(site, contest, query="", **options):
    """The stream's events, each as a dict of its fields, without the heartbeats."""
    url = f"{site.url}/contests/{contest.pk}/stream{query}"
    with (
        httpx.Client(timeout=20, trust_env=False, **options) as client,
        client.stream("GET", url) as response,
    ):
        response.raise_for_status()
        yield _events(response)


def _events(response):
    event = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(":")
            event[name] = value.strip()
        else:
            if event.get("event", "beat") != "beat":
                yield event
            event = {}
