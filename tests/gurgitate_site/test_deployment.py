from types import SimpleNamespace

import ifaddr
import pytest

from gurgitate_site import environment, network
from roster.sharing import absolute
from tests.gurgitate_site.probe.calling import ELSEWHERE, HOME, get, probe
from tests.rig.server import gurgitate

KEY = "a-long-key-for-tests-0123456789-abcdefghijklmnopqrstuvwxyz"
HTTPS = {"GURGITATE_URL": "https://eat.example.org", "GURGITATE_PROXIES": f"{HOME}, 10.1.0.0/16"}
FORWARDED = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2, 10.1.2.3", "X-Forwarded-Proto": "https"}
MAIL = "smtp://mail.example.org"


def test_only_a_named_proxy_is_believed_and_plain_http_is_redirected(transactional_db):
    with probe(env=HTTPS) as server:
        believed = get(server, "/caller", HOME, FORWARDED)
        assert believed.text == "https 192.0.2.2"
        assert believed.headers["Strict-Transport-Security"] == "max-age=31536000"
        doubted = get(server, "/caller", ELSEWHERE, FORWARDED)
        assert doubted.status_code == 503
        plain = get(server, "/caller", HOME, FORWARDED | {"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == "https://eat.example.org/caller"
        assert get(server, "/healthz").text == "ok\n"


def test_with_no_proxy_named_nobody_is_believed_and_serve_says_so(transactional_db):
    with probe(env=HTTPS | {"GURGITATE_PROXIES": ""}) as server:
        assert get(server, "/caller", headers=FORWARDED).text == "http 127.0.0.1"
        assert "Set GURGITATE_PROXIES" in server.output


def test_an_https_site_passes_the_deployment_checks(data_folder):
    command = ("check", "--deploy", "--fail-level", "WARNING")
    result = gurgitate(*command, GURGITATE_DATA_DIR=data_folder, **HTTPS)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("variables", "warning"),
    [
        ({"GURGITATE_SECRET_KEY": "mustard"}, "W001"),
        ({"GURGITATE_SECRET_KEY": "", "DATABASE_URL": "postgres:///eat"}, "W002"),
        ({"GURGITATE_URL": "http://eat.example.org"}, "W003"),
        ({"GURGITATE_PROXIES": ""}, "W004"),
        ({"GURGITATE_PROXIES": "0.0.0.0/0"}, "W005"),
        ({"GURGITATE_URL": "", "EMAIL_URL": MAIL}, "W006"),
        ({"EMAIL_URL": MAIL}, "W007"),
        ({"GURGITATE_URL": "http://192.168.1.20:8000"}, None),
    ],
)
def test_each_unsafe_setting_has_one_warning_with_a_hint(variables, warning):
    variables = HTTPS | {"GURGITATE_SECRET_KEY": KEY} | variables
    printed = gurgitate("check", "--deploy", "--tag", "gurgitate", **variables).stderr
    assert printed.count("HINT:") == printed.count(f"gurgitate.{warning}") == bool(warning)


def test_a_proxy_that_is_no_address_is_refused_by_name():
    result = gurgitate("check", GURGITATE_PROXIES="127.0.0.1,nginx")
    assert "Set GURGITATE_PROXIES" in result.stderr
    assert "'nginx'" in result.stderr


@pytest.mark.parametrize(
    ("default_route", "address"),
    [("wlan0", "192.168.1.20"), ("eth0", "10.0.0.5"), ("tun0", "10.0.0.5"), (None, "10.0.0.5")],
)
def test_phones_are_given_the_address_of_a_real_network(
    monkeypatch, tmp_path, default_route, address
):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "usb0": "169.254.3.3",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
    }
    adapters = [SimpleNamespace(name=n, ips=[SimpleNamespace(ip=i)]) for n, i in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "ROUTES", tmp_path / "route")
    if default_route:
        network.ROUTES.write_text(f"Iface\n{default_route} 00000000 0101A8C0 0003 0 0 6 00000000\n")
    monkeypatch.setenv(environment.LISTENING_ON, "0.0.0.0")
    assert environment.network_address() == address
    monkeypatch.setenv(environment.LISTENING_ON, "127.0.0.1")
    assert environment.network_address() == ""


@pytest.mark.parametrize(
    ("browsed", "shared"),
    [
        ("127.0.0.1:8000", "192.168.1.20:8000"),
        ("localhost", "192.168.1.20"),
        ("10.0.0.5:8000", "10.0.0.5:8000"),
    ],
)
def test_a_link_made_at_loopback_carries_the_networks_address(rf, settings, browsed, shared):
    settings.NETWORK_ADDRESS, settings.ALLOWED_HOSTS = "192.168.1.20", ["*"]
    assert absolute(rf.get("/", headers={"Host": browsed}), "/a?b") == f"http://{shared}/a?b"
