import pytest
from django.test import Client

from tests import cast
from tests.gurgitate_site.probe.calling import ELSEWHERE, HOME, browser_at, get, probe, submit

PUBLIC = "https://eat.example.org"
HTTPS = {"GURGITATE_URL": PUBLIC, "GURGITATE_PROXIES": HOME}


def sign_in(browser):
    response = submit(browser, "/sign-in/", username="Hana", password=cast.PASSWORD)
    assert response.status_code == 302
    return response


def is_signed_in(browser, url=""):
    return browser.get(f"{url}/account/").status_code == 200


def test_two_sites_on_one_host_keep_their_own_sign_ins(site, hana):
    other = probe(env={"GURGITATE_SECRET_KEY": "another site's"})
    with other, browser_at(site) as browser:
        sign_in(browser)
        browser.base_url = other.url
        assert not is_signed_in(browser)
        page = browser.get("/sign-in/").text
        token = page.partition('name="csrfmiddlewaretoken" value="')[2].partition('"')[0]
        fields = {"username": "Hana", "password": cast.PASSWORD, "csrfmiddlewaretoken": token}
        browser.post("/sign-in/", data=fields)
        assert is_signed_in(browser, other.url)
        assert is_signed_in(browser, site.url)


def test_a_sign_in_under_the_plain_cookie_name_lasts_until_signing_out(site, hana):
    with browser_at(site, cookies=cast.session_cookie(hana)) as browser:
        assert is_signed_in(browser)
        submit(browser, "/sign-out/")
        assert not is_signed_in(browser)
        sign_in(browser)
        assert is_signed_in(browser)


def test_a_site_with_a_public_address_also_works_by_its_names_at_home(transactional_db, hana):
    with probe(env=HTTPS | {"GURGITATE_HOME_NAMES": "NAS.lan, nas.fritz.box"}) as server:
        for name in ("nas.lan:8000", "nas.fritz.box"):
            with browser_at(server, ELSEWHERE, headers={"Host": name}) as browser:
                assert "secure" not in sign_in(browser).headers["Set-Cookie"].lower()
                assert is_signed_in(browser)
        for name in ("eat.example.org", "localhost"):
            assert get(server, "/", headers={"Host": name}).headers["Location"] == f"{PUBLIC}/"
        by_proxy = {"Host": "eat.example.org", "X-Forwarded-Proto": "https"}
        assert "Secure" in get(server, "/sign-in/", HOME, by_proxy).headers["Set-Cookie"]
        unknown = get(server, "/", headers={"Host": "pantry.lan"})
        assert (unknown.status_code, "does not answer to this name" in unknown.text) == (400, True)


@pytest.mark.parametrize(
    ("host", "status"), [("pantry", 200), ("192.168.1.20", 200), ("[2606:4700::1]", 301)]
)
def test_of_the_machines_own_names_only_private_ones_take_plain_http(db, settings, host, status):
    settings.PUBLIC_URL, settings.PROXIES, settings.ALLOWED_HOSTS = PUBLIC, [HOME], [host]
    assert Client().get("/sign-in/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status", "logged"),
    [
        ({"X-Forwarded-Proto": "https"}, 503, f"A proxy at {ELSEWHERE} says"),
        ({"X-Forwarded-For": "192.0.2.1"}, 503, "have it send X-Forwarded-Proto"),
        ({}, 301, f"from {ELSEWHERE} on to https"),
    ],
)
def test_a_proxy_that_is_set_up_wrongly_is_named_in_the_log(
    settings, caplog, headers, status, logged
):
    settings.PUBLIC_URL, settings.PROXIES = PUBLIC, [HOME]
    settings.ALLOWED_HOSTS = ["eat.example.org"]
    page = Client(REMOTE_ADDR=ELSEWHERE, HTTP_HOST="eat.example.org").get("/", headers=headers)
    assert page.status_code == status
    assert logged in caplog.text


@pytest.mark.parametrize(
    ("public_url", "has_cookie", "secure", "origin", "said"),
    [
        ("", True, False, "https://eat.example.org", "set GURGITATE_URL"),
        ("", True, True, None, "Referer"),
        ("", True, False, "http://localhost", "out of date"),
        ("", False, False, "http://localhost", "Allow cookies"),
        (PUBLIC, False, False, "http://localhost", "only over https"),
    ],
)
def test_a_refused_form_is_told_the_real_cause(
    db, settings, caplog, public_url, has_cookie, secure, origin, said
):
    settings.PUBLIC_URL = public_url
    client = Client(enforce_csrf_checks=True, HTTP_HOST="localhost")
    if has_cookie:
        client.get("/sign-in/")
    fields, headers = {"csrfmiddlewaretoken": "a" * 64}, {"Origin": origin} if origin else {}
    page = client.post("/sign-in/", fields, secure=secure, headers=headers)
    assert (page.status_code, said in page.text) == (403, True)
    assert ("Allow cookies" in page.text) == (said == "Allow cookies")
    assert "Refused POST /sign-in/" in caplog.text
