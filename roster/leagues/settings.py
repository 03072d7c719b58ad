"""Changing a league's settings and its watch link."""

from roster.eaters.ages import give_founders_ages
from roster.log import log
from roster.models import League, User, Visibility
from roster.models.league import new_token
from roster.notify import ACCESS, notify
from roster.signals import time_zone_changed
from roster.writes import league_write

HOUSE_RULES = "the house rules"


def change_settings(league: League, values: dict[str, object], by: User) -> list[str]:
    """Save these values. Returns a line for the host about each thing that followed from them."""
    with league_write(league):
        stored = League.objects.get(pk=league.pk)
        old_zone, had_off_season = stored.zone, stored.has_off_season
        if values.get("visibility") == Visibility.MEMBERS:
            retire_watch_link(stored, by)
        _save(stored, values, by)
        lines = [_start_ageing(stored, by)] if stored.has_off_season and not had_off_season else []
        if stored.zone != old_zone:
            answers = time_zone_changed.send(League, league=stored, old=old_zone)
            lines += [line for _, line in answers if line]
        return lines


def _start_ageing(league: League, by: User) -> str:
    give_founders_ages(league, by)
    ageing, active = league.eaters.ageing().count(), league.eaters.active().count()
    return f"Of {active:,} eaters, {ageing or 'none'} will age. Choose who under Eaters → Ageing."


def _save(league: League, values: dict[str, object], by: User) -> None:
    labels = {field.name: str(field.verbose_name).capitalize() for field in League._meta.fields}
    edits: dict[str, list[tuple[str, str, str]]] = {}
    for name, value in values.items():
        old = _shown(league, name)
        setattr(league, name, value)
        if (new := _shown(league, name)) != old:
            subject = HOUSE_RULES if name in {"single_grade_up", "eat_off"} else "the settings"
            edits.setdefault(subject, []).append((labels[name], old, new))
    if edits:
        league.save(update_fields=values)
        notify(ACCESS, league.pk)
    for subject, changed in edits.items():
        log(league, by, "changed", subject, changed)


def _shown(league: League, name: str) -> str:
    value = getattr(league, f"get_{name}_display", lambda: getattr(league, name))()
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def revoke_watch_link(league: League, seen: str, by: User) -> bool:
    """Replace the link that the host was looking at. False if it has been replaced already."""
    with league_write(league):
        if unchanged := League.objects.filter(pk=league.pk, watch_token=seen).exists():
            retire_watch_link(league, by)
        return unchanged


def retire_watch_link(league: League, by: User) -> None:
    """Even one that is not in use, which would otherwise open the league again if it came to be."""
    League.objects.filter(pk=league.pk).update(watch_token=new_token())
    notify(ACCESS, league.pk)
    if league.visibility == Visibility.LINK:
        log(league, by, "revoked", "the watch link")
