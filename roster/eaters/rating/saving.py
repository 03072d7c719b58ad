"""Applying a plan, provided that it is still the one that the preview showed."""

import hashlib

from charts.contents import LoadedFood
from charts.editor import Editor
from charts.pieces.faults import RuleError
from charts.sheets.notes import list_some
from roster.eaters.ages import put_pinned
from roster.eaters.editing import put_eaters
from roster.eaters.rating.plan import Plan
from roster.models import Eater, League


def receipt(plan: Plan) -> str:
    """What a preview showed: a digest of the new ratings, then each old one by its eater's id."""
    old = (f"{p.known.pk}:{p.old}" for p in plan.proposals if p.known)
    return " ".join([_digest(plan), *old])


def check_preview(plan: Plan, shown: str) -> None:
    """A rating that is already the new one is no clash, so a second click does no harm."""
    digest, *old = shown.split(" ")
    seen = {pk: rating for pk, _, rating in (pair.partition(":") for pair in old)}
    present = {str(p.known.pk) for p in plan.proposals if p.known}
    if digest != _digest(plan) or seen.keys() - present:
        raise RuleError("The league’s charts or eaters have changed since your preview.")
    clashes = [
        f"{p.name} is now {p.old or 'unrated'}"
        for p in plan.changes
        if p.known and p.old != seen.get(str(p.known.pk), "")
    ]
    if clashes:
        raise RuleError(f"Ratings have changed since your preview: {list_some(clashes, 10)}.")


def save(editor: Editor, league: League, food: LoadedFood, plan: Plan) -> None:
    """The plan must have been made inside this same edit."""
    changes = plan.changes
    stored = league.eaters.in_bulk([p.known.pk for p in changes if p.known])
    cards = (
        (stored[p.known.pk], {food.key: p.new})
        if p.known
        else (Eater(league=league), {"name": p.name, food.key: p.new})
        for p in changes
    )
    put_eaters(editor, league, cards)
    # An off-season must not rewrite what was measured.
    rated = league.eaters.filter(pk__in=[p.known.pk for p in plan.proposals if p.known])
    if league.has_off_season:
        put_pinned(editor, league, rated, pinned=True)
    else:
        rated.update(pinned=True)  # The history keeps quiet about what the league does not use.


def _digest(plan: Plan) -> str:
    ratings = sorted(f"{p.name}\t{p.new}" for p in plan.proposals)
    return hashlib.sha256("\n".join(ratings).encode()).hexdigest()
