"""A host at the result form, who sends what its pages hold, as a browser would."""

from html import unescape

from django.urls import resolve, reverse

from contests.models import Contest
from tests import cast
from tests.access.pages import Page


class Typist:
    def __init__(self, client, target):
        """`target` is a contest, or a league for a new exhibition."""
        is_contest = isinstance(target, Contest)
        name, arg = ("type-result", target.pk) if is_contest else ("new-result", target.slug)
        self.client, self.path = client, reverse(name, args=[arg])
        self._take(client.get(self.path))

    def _take(self, response):
        self.response = response
        if response.status_code == 200:
            self.text = unescape(response.text)
            posts = Page(self.path, response.text).posts()
            self.fields = next((f for to, f, _ in posts if "eater" in f and to == self.path), None)
        return self

    def press(self, button, **typed):
        return self._take(self.client.post(self.path, self.fields | typed | {"do": button}))

    def check(self, paste="", **typed):
        return self.press("check", paste=paste, **typed)

    def save(self):
        assert self.is_checking, self.form.errors
        self.press("save")
        assert self.response.status_code == 302, self.form.notes
        return Contest.objects.get(pk=resolve(self.response.url).kwargs["pk"])

    @property
    def form(self):
        return self.response.context["form"]

    @property
    def is_checking(self):
        return self.response.status_code == 200 and "checked" in self.fields


def lines(eaters, *results):
    return "\n".join(f"{who.name}\t{result}" for who, result in zip(eaters, results, strict=False))


def rated(league, food="Hot Dogs"):
    return list(league.eaters.active().rated_for(cast.food(league, food)).order_by("key"))


def typed(client, target, paste, **details):
    return Typist(client, target).check(paste, **details).save()


def seated(contest):
    return [entry.eater for entry in contest.entries.order_by("seat")]


def results(contest):
    entries = contest.entries.order_by("place", "seat")
    return [(entry.place, entry.eater, entry.total_text, entry.status) for entry in entries]


def forty(world, name=lambda text, longest: text):
    """The largest result that there can be in a `World`: minute by minute, and corrected once."""
    host, eaters = cast.signed_in(world.hana), world.league.eaters.active().order_by("-key")
    sheets = [f"{'1.25 ' * 10} push {n}{' DQ' * (n == 7)}" for n in range(40)]
    contest = typed(host, world.league, lines(eaters, *sheets), name=name("Paper", 80))
    return typed(host, contest, lines(eaters, "60 withdrew"), reason=name("Misread", 200))
