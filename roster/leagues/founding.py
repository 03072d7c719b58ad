"""Founding a league."""

from collections.abc import Callable
from itertools import chain, count

from django.db import connection, transaction
from django.utils.text import slugify

from charts.contents import contents
from charts.models import Box
from charts.pieces.faults import Fault, RuleError
from charts.stock import stock
from roster.models import Eater, League, Membership, Role, User

MOST_LEAGUES = 25
DEMO = "demo"
_RESERVED = {"new", DEMO}


def fill_with_charts(league: League) -> None:
    """The starter's box, for a league that will bring its own eaters."""
    stock(league.box)


def fill_from_starter(league: League) -> None:
    from charts.starter.box import EATERS  # noqa: PLC0415 - see `stock`

    stock(league.box)
    keys = {each.name: each.key for each in contents(league.box).menu}
    Eater.objects.bulk_create(
        Eater(league=league, age=eater.age, pinned=False).assign(eater.values(keys))
        for eater in EATERS
    )
    league.has_off_season = True
    league.save(update_fields=["has_off_season"])


@transaction.atomic
def found_league(
    name: str,
    host: User | None,
    *,
    slug: str = "",
    time_zone: str = "UTC",
    fill: Callable[[League], None] = fill_from_starter,
) -> League:
    with connection.cursor() as cursor:
        # One founding at a time, so that two leagues cannot take one address.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('found_league'))")
    hosted = League.objects.filter(memberships__user=host, memberships__role=Role.HOST)
    if host and not slug and hosted.filter(name=name).exists():
        raise RuleError(Fault("You already host a league with this name.", column="name"))
    if host and hosted.count() >= MOST_LEAGUES:
        raise RuleError(f"An account can host {MOST_LEAGUES} leagues, and yours already does.")
    league = League.objects.create(
        name=name, slug=slug or _free_slug(name), box=Box.objects.create(), time_zone=time_zone
    )
    fill(league)
    if host:
        Membership.objects.create(league=league, user=host, role=Role.HOST)
    return league


def _free_slug(name: str) -> str:
    stem = slugify(name)[:50].strip("-_") or "league"
    taken = {
        *_RESERVED,
        *League.objects.filter(slug__startswith=stem).values_list("slug", flat=True),
    }
    return next(s for s in chain([stem], (f"{stem}-{n}" for n in count(2))) if s not in taken)
