"""The guard and the deadline. Every address here is a stand-in's, on loopback."""

import logging
import ssl
import subprocess
from functools import partial

import pytest
import requests

from contests.league.chat import transport
from contests.league.chat.transport import Answer, NoAnswer
from tests.contests.league.chat.stand_in import PATHS, SECRET, StandIn, answer, drip, hang, hang_up


def send(address):
    return transport.send(requests.Request("POST", address, json={}))


@pytest.fixture
def short_deadline(monkeypatch):
    monkeypatch.setattr(transport, "DEADLINE_SECONDS", 0.5)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "stand-in.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = ["-subj", "/CN=stand-in", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = path.with_suffix(".key")
    files = ["-keyout", key, "-out", path]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, key)
    return path, context


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "127.1", "2130706433", "0x7f.0.0.1", "[::ffff:7f00:1]"]
)
@pytest.mark.parametrize("scheme", ["https", "http"])
def test_a_private_address_gets_no_connection_however_it_is_spelt(scheme, host):
    with StandIn() as service:
        result = send(f"{scheme}://{host}:{service.server_port}{PATHS['json']}")
    assert result.is_forbidden
    assert not result.may_have_arrived
    assert service.connections == 0


def test_allowing_one_port_of_a_host_allows_no_other_and_a_bare_name_allows_all(stand_in, settings):
    with StandIn() as other:
        assert send(stand_in.address()).status == 204
        assert send(other.address(scheme="https")).is_forbidden
        assert other.connections == 0
        settings.CHAT_HOSTS = ["127.0.0.1"]
        assert send(other.address()).status == 204


def test_no_redirect_is_followed_and_no_proxy_is_used(stand_in, settings, monkeypatch):
    with StandIn() as other:
        settings.CHAT_HOSTS += [other.host]
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, f"http://{other.host}")
        stand_in.script.append(answer(307, Location=other.address()))
        assert send(stand_in.address()).status == 307
    assert other.connections == 0


def test_https_through_the_guard_checks_the_certificate_and_has_the_deadline(
    certificate, monkeypatch
):
    path, context = certificate
    lenient = partial(transport.IPFilterAdapter, allow_loopback=True)
    monkeypatch.setattr(transport, "IPFilterAdapter", lenient)
    with StandIn(tls=context) as service:
        address = service.address(scheme="https")
        untrusted = send(address)
        assert "certificate" in untrusted.why
        assert not untrusted.may_have_arrived
        assert service.received == []

        monkeypatch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", str(path))
        assert send(address).status == 204
        monkeypatch.setattr(transport, "DEADLINE_SECONDS", 0.5)
        service.script.append(drip(b"HTTP/1."))
        assert "did not answer" in send(address).why


@pytest.mark.parametrize("behaviour", [hang, drip(b"HTTP/1.")])
def test_a_service_that_hangs_or_drips_is_cut_off(stand_in, short_deadline, behaviour):
    stand_in.script.append(behaviour)
    why = "The service did not answer within 0.5 seconds."
    assert send(stand_in.address()) == NoAnswer(why, may_have_arrived=True)


@pytest.mark.parametrize("each", [b"a", b"a" * 100_000], ids=["drips", "floods"])
def test_a_body_without_end_leaves_the_status_standing(stand_in, short_deadline, each):
    stand_in.script.append(drip(b"HTTP/1.0 200 OK\r\n\r\n", each))
    result = send(stand_in.address())
    assert result.status == 200
    assert len(result.body) <= transport.MOST_READ


def test_only_a_request_that_was_connected_may_have_arrived(stand_in):
    stand_in.script.append(hang_up)
    assert send(stand_in.address()).may_have_arrived
    stand_in.shutdown()
    stand_in.socket.close()
    refused = send(stand_in.address())
    assert "could not be reached" in refused.why
    assert not refused.may_have_arrived


def test_the_libraries_log_nothing_of_the_address(stand_in, caplog):
    caplog.set_level(logging.DEBUG)
    stand_in.script.append(lambda h: h.wfile.write(b"HTTP/1.0 200 OK\r\nnot a header\r\n\r\n"))
    assert isinstance(send(stand_in.address()), Answer)
    with StandIn() as forbidden:
        assert send(forbidden.address(scheme="https")).is_forbidden
    assert SECRET not in caplog.text
    assert "127.0.0.1" not in caplog.text
