from tests.gurgitate_site.probe.calling import get, probe
from tests.rig.server import GURGITATE, gurgitate

FAILING = "/join/token/fail/"


def test_runserver_shows_a_traceback_when_asked_to(transactional_db):
    server = probe()
    # The rig adds `--port 0`, which the shell leaves out.
    server.command = ["sh", "-c", 'exec "$0" "$1" runserver --debug 0', *GURGITATE]
    with server:
        page = get(server, FAILING)
    assert (page.status_code, "Traceback" in page.text) == (500, True)


def test_serve_has_no_debug_pages(transactional_db):
    assert "unrecognized arguments: --debug" in gurgitate("serve", "--debug").stderr
    with probe(env={"DEBUG": "1", "GURGITATE_DEBUG": "1"}) as server:
        page = get(server, FAILING)
    assert (page.status_code, "Traceback" in page.text) == (500, False)


def test_debug_pages_are_never_served_to_other_machines():
    assert "only on 127.0.0.1" in gurgitate("runserver", "--debug", "0:0").stderr
