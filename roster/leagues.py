"""Founding a league and changing its settings."""

from collections.abc import Callable
from datetime import timedelta
from itertools import chain, count

from django.db import connection, transaction
from django.utils import timezone
from django.utils.text import slugify

from charts.contents import contents
from charts.models import Box
from charts.pieces.faults import Fault, RuleError
from charts.stock import stock
from roster.announce import ACCESS, announce
from roster.log import log
from roster.models import Eater, League, Membership, Role, User, Visibility
from roster.models.league import new_token

MOST_LEAGUES = 25
DEMO = "demo"
HOUSE_RULES = "the house rules"
DOUBLE_CLICK = timedelta(seconds=10)
_RESERVED = {"new", DEMO}


def fill_from_starter(league: League) -> None:
    from charts.starter.box import EATERS  # noqa: PLC0415 - see `stock`

    stock(league.box)
    keys = {dish.name: dish.key for dish in contents(league.box).menu}
    Eater.objects.bulk_create(
        Eater(league=league).assign(
            {"name": eater.name, "hometown": eater.hometown, "bio": eater.bio}
            | {keys[food]: str(rating) for food, rating in eater.ratings.items()}
        )
        for eater in EATERS
    )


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
        # One founding at a time, so that a double click finds the first league already made.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('found_league'))")
    hosted = League.objects.filter(memberships__user=host, memberships__role=Role.HOST)
    if host and not slug and (existing := hosted.filter(name=name).first()):
        if existing.founded_at > timezone.now() - DOUBLE_CLICK:
            return existing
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


@transaction.atomic
def change_settings(league: League, values: dict[str, object], by: User) -> None:
    stored = League.objects.select_for_update(no_key=True).get(pk=league.pk)
    if values.get("visibility") == Visibility.MEMBERS:
        retire_watch_link(stored, by)
    labels = {field.name: str(field.verbose_name).capitalize() for field in League._meta.fields}
    edits: dict[str, list[tuple[str, str, str]]] = {}
    for name, value in values.items():
        old = _shown(stored, name)
        setattr(stored, name, value)
        if (new := _shown(stored, name)) != old:
            subject = HOUSE_RULES if name in {"single_grade_up", "eat_off"} else "the settings"
            edits.setdefault(subject, []).append((labels[name], old, new))
    if edits:
        stored.save(update_fields=values)
        announce(ACCESS, league.pk)
    for subject, changed in edits.items():
        log(league, by, "changed", subject, changed)


def _shown(league: League, name: str) -> str:
    value = getattr(league, f"get_{name}_display", lambda: getattr(league, name))()
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


@transaction.atomic
def revoke_watch_link(league: League, seen: str, by: User) -> bool:
    """Replace the link that the host was looking at, so that a double click replaces it once."""
    unchanged = League.objects.select_for_update(no_key=True).filter(pk=league.pk, watch_token=seen)
    if stored := unchanged.first():
        retire_watch_link(stored, by)
    return stored is not None


def retire_watch_link(league: League, by: User) -> None:
    """Even one that is not in use, which would otherwise open the league again if it came to be."""
    League.objects.filter(pk=league.pk).update(watch_token=new_token())
    announce(ACCESS, league.pk)
    if league.visibility == Visibility.LINK:
        log(league, by, "revoked", "the watch link")
