import pytest
from django.core.exceptions import ImproperlyConfigured

from gurgitate_site.mail import mail_settings

PUBLIC = "https://eat.example.org"


def test_mail_needs_both_its_server_and_the_public_address(monkeypatch):
    monkeypatch.delenv("EMAIL_URL", raising=False)
    assert not mail_settings(PUBLIC)
    monkeypatch.setenv("EMAIL_URL", "smtp://mail.example.org")
    assert not mail_settings("")


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://mail", 25, set()),
        ("smtp+tls://me:secret@mail", 587, {"EMAIL_USE_TLS"}),
        ("smtp+ssl://me:secret@mail", 465, {"EMAIL_USE_SSL"}),
        ("smtps://me:secret@mail", 465, {"EMAIL_USE_SSL"}),
        ("smtps://me:secret@mail:2465", 2465, {"EMAIL_USE_SSL"}),
    ],
)
def test_each_scheme_has_its_usual_port_and_encryption(monkeypatch, url, port, encryption):
    monkeypatch.setenv("EMAIL_URL", url)
    found = mail_settings(PUBLIC)
    assert found["EMAIL_PORT"] == port
    assert found.keys() & {"EMAIL_USE_TLS", "EMAIL_USE_SSL"} == encryption


@pytest.mark.parametrize("url", ["smtp://me:secret", "smtp://me:12/secret@mail", "secret://mail"])
def test_a_bad_mail_address_is_explained_without_its_password(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match=r"^Set EMAIL_URL (?!.*secret)"):
        mail_settings(PUBLIC)
