"""Short ways to play a contest live, and to act on a veil."""

from django.urls import reverse

from tests import cast
from tests.access.pages import Page


def played_live(contest):
    return cast.step(cast.step(contest), "end")


def is_veil(response):
    return "spoilers/veil.html" in [template.name for template in response.templates]


def is_veiled(client, path):
    response = client.get(path, follow=True)
    assert response.status_code == 200
    return is_veil(response)


def press(client, response, button, **options):
    """Sends the page's form by the button of this name."""
    posts = Page(response.wsgi_request.path, response.text).posts()
    action, fields = next((action, fields) for action, fields, named in posts if button in named)
    return client.post(action, fields, **options)


def records(league):
    return reverse("records", args=[league.slug])


def replay(contest):
    return reverse("replay", args=[contest.pk])
