import pytest

from tests import cast
from tests.contests.live.listening import listening
from tests.deploy.caddy import Caddy
from tests.deploy.proxy import BEHIND_A_PROXY, NAME, URL, Loopback
from tests.faults.people import Frame, Host
from tests.gurgitate_site.probe.calling import probe
from tests.rig.server import wait_for


@pytest.fixture
def server(transactional_db):
    with probe(env=BEHIND_A_PROXY) as server:
        yield server


@pytest.fixture
def caddy(server):
    with Caddy.before(server.port, changes={"duration 5s": "duration 1ms"}) as caddy:
        yield caddy


def test_each_draw_reaches_a_spectator_at_once_and_gzipped(caddy, contest, hana):
    link = f"?watch={contest.league.watch_token}"
    host = Host(caddy, cast.session_cookie(hana), transport=Loopback(caddy))
    with host.client, listening(caddy, contest, link, transport=Loopback(caddy)) as events:
        assert Frame(next(events)["data"]).drawn == 0
        with host.client.stream("GET", f"{URL}{contest.get_absolute_url()}stream") as stream:
            assert stream.raise_for_status().headers["Content-Encoding"] == "gzip"
        for seen in range(2):
            # Nothing more is drawn until it arrives, so a buffer would hold it for ever.
            drawn = host.draw(contest, seen)
            assert Frame(next(events)["data"]) == Frame(drawn.html.strip())
        host.finish(contest)
        assert len(list(events)) == 1


def test_the_site_sees_the_visitors_own_address_and_https(caddy):
    with caddy.client() as visitor:
        claimed = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"}
        assert visitor.get("/caller", headers=claimed).text == "https 127.0.0.1"
        assert visitor.get(f"http://{NAME}/a/?b=c").headers["Location"] == f"{URL}/a/?b=c"


def test_a_form_over_the_limit_gets_the_sites_own_page(caddy):
    with caddy.client() as visitor:
        refused = visitor.post("/digest", content=bytes(500_001))
        assert (refused.status_code, "500\u00a0KB" in refused.text) == (413, True)


def test_no_token_reaches_the_log_when_the_site_is_down(server, caddy):
    server.stop()
    with caddy.client() as visitor:
        for path in ("/join/s3cr3t/", "/contests/1/stream?watch=s3cr3t"):
            assert visitor.get(path, headers={"Referer": URL + path}).status_code == 502
    wait_for(lambda: caddy.logs.count('"status":502') == 2, "the log")
    assert "s3cr3t" not in caddy.logs
