"""Messages about eaters who come and go: trades and the off-season."""

from collections.abc import Iterable

from django.urls import reverse

from contests.commentary.words import listed
from contests.league.chat.models import Message
from contests.league.chat.post import Link, Post, StaleError
from contests.seasons.models import Season
from contests.seasons.offseason.report import Item, report_on
from contests.seasons.stables.models import Trade

_MOST_NAMED = 6


def trade(message: Message) -> Post:
    made = Trade.objects.get(pk=message.subject)
    if made.status != Trade.Status.ACCEPTED:
        raise StaleError("The trade had been reversed.")
    lines = [
        f"{stable.name} gets {', '.join(eater.name for eater in eaters.order_by('key'))}."
        for stable, eaters in ((made.proposer, made.gets), (made.receiver, made.gives))
    ]
    return _about(message, made, f"{made.proposer} and {made.receiver} have made a trade.", lines)


def reversal(message: Message) -> Post:
    made = Trade.objects.get(pk=message.subject)
    headline = f"A host has reversed the trade between {made.proposer} and {made.receiver}."
    return _about(message, made, headline, [f"{listed([e.name for e in made.eaters])} go back."])


def _about(message: Message, made: Trade, headline: str, lines: list[str]) -> Post:
    market = reverse("market", args=[message.chat.league.slug, made.season_id])
    link = Link("See the market", message.chat.link(market))
    return Post(headline, link, lines, facts={"season": made.season_id, "trade": made.pk})


def off_season(message: Message) -> Post:
    season = Season.objects.select_related("league", "off_season").get(pk=message.subject)
    report = report_on(season)
    aged = f"{report.improved} improved, {report.faded} faded"
    lines = [
        f"{aged}, {report.retired} retired and {report.arrived} arrived.",
        _named("Retired", (farewell.item for farewell in report.farewells), report.retired),
        _named("Rookies", (item for item, _ in report.rookies), report.arrived),
        _named("On the rise", report.risers[:3]),
        _named("Fading", report.fallers[:3]),
    ]
    page = reverse("off-season", args=[season.league.slug, season.pk])
    return Post(
        f"The off-season after {season.name} is over.",
        Link("Read the report", message.chat.link(page)),
        [line for line in lines if line],
        facts={"season": season.pk},
    )


def _named(title: str, items: Iterable[Item], in_all: int = 0) -> str:
    names = [item.change.eater.name for item in items][:_MOST_NAMED]
    more = f" and {in_all - len(names)} more" if in_all > len(names) else ""
    return f"{title}: {', '.join(names)}{more}." if names else ""
