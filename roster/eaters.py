"""Every write to an eater's card, with its line of history."""

from collections.abc import Mapping

from django.db import transaction

from charts.contents import contents, lock
from charts.merge import Values, merge
from charts.models import Change
from charts.names import fold, tidy
from charts.pieces.faults import Fault, RuleError, quoted
from charts.pieces.rating import Rating
from roster.models import Eater, League, User
from roster.models.eater import DETAILS

_LONGEST = {"name": 60, "hometown": 60, "bio": 200}
_YES, _NO = {"yes", "y", "true", "1", "x", "on", "retired"}, {"", "no", "n", "false", "0"}
_UNRATED = {"", "-", "–", "—"}


def clean(key: str, text: str) -> str:
    """One value of a card in the form that is stored, however it was typed."""
    if key not in DETAILS:
        return "" if text.strip() in _UNRATED else str(Rating.parse(text))
    text = tidy(text)
    if key == "retired":
        if text.lower() not in _YES | _NO:
            raise RuleError(f"{quoted(text)} should be yes or no.")
        return "yes" if text.lower() in _YES else ""
    if key == "name" and not fold(text):
        raise RuleError("An eater needs a name.")
    if len(text) > _LONGEST[key]:
        raise RuleError(f"This has {len(text)} characters, and the limit is {_LONGEST[key]}.")
    return text


def labels(league: League) -> dict[str, str]:
    """What each key of a card is called."""
    return DETAILS | {dish.key: dish.name for dish in contents(league.box).dishes.values()}


def edits(eater: Eater, changes: Values, names: Mapping[str, str]) -> list[tuple[str, str, str]]:
    before = eater.values()
    return [(names[key], before.get(key, ""), value) for key, value in changes.items()]


def history_line(eater: Eater, action: str, changed: object, by: User | None) -> Change:
    return Change(
        box_id=eater.league.box_id,
        by=by,
        kind=Change.Kind.EATER,
        action=action,
        subject=eater.name,
        subject_id=eater.pk,
        edits=changed,
    )


@transaction.atomic
def save_eater(
    league: League, pk: int | None, seen: Values, typed: Values, by: User | None
) -> Eater:
    """Save what the editor changed. Raises `ClashError` if another got there first."""
    lock(league.box)
    names = labels(league)
    eater = league.eaters.get(pk=pk) if pk else Eater(league=league)
    changes = merge(eater.values(), seen, {k: clean(k, v) for k, v in typed.items() if k in names})
    if not changes:
        return eater
    changed = edits(eater, changes, names)
    eater.assign(changes)
    if twin := league.eaters.filter(key=eater.key).exclude(pk=eater.pk).first():
        raise RuleError(Fault(f"There is already an eater called {twin.name}.", column="name"))
    eater.save()
    history_line(eater, "changed" if pk else "added", changed, by).save()
    return eater
