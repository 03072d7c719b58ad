"""Every write to an eater's card, with its line of history."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from string import punctuation

from django.db.models import RestrictedError

from charts.contents import contents
from charts.editor import Editor, editing
from charts.food_details import read_yes
from charts.merge import ClashError, Values, merge
from charts.models import Change
from charts.names import fold, tidy
from charts.pieces.amount import parse_whole
from charts.pieces.faults import Fault, RuleError
from charts.pieces.rating import Rating
from roster.faces.parts import Face
from roster.models import Eater, League, LeagueLevel, User
from roster.models.eater import DETAILS, OLDEST, YOUNGEST

MOST_EATERS = 20_000
AGED, RETIRED, WELCOMED = OFF_SEASON_ACTIONS = ("aged", "retired", "welcomed")
"""What the history calls an off-season's changes, to tell them from anybody's edits."""

_LONGEST = {"name": 60, "hometown": 60, "bio": 200}
_STORED = [
    "name",
    "hometown",
    "bio",
    "retired",
    "age",
    "pinned",
    "face",
    "career",
    "ratings",
    "key",
    "search",
]
_CARDS_TO_RESET_LEVEL = 10


def clean(key: str, text: str) -> str:
    """One value of a card in the form that is stored, however it was typed."""
    if key not in DETAILS:
        return _clean_rating(text)
    text = tidy(text)
    if key in {"retired", "pinned"}:
        return "yes" if read_yes(text) else ""
    if key == "face":
        return str(Face.parse(text))
    if key == "age":
        return text and str(parse_whole(text, YOUNGEST, OLDEST))
    if key == "name" and not fold(text).strip(punctuation):
        raise RuleError("An eater needs a name.")
    if len(text) > _LONGEST[key]:
        raise RuleError(f"This has {len(text)} characters, and the limit is {_LONGEST[key]}.")
    return text


@lru_cache(maxsize=1024)
def _clean_rating(text: str) -> str:
    return "" if text.strip() in {"", "-", "–", "—"} else str(Rating.parse(text))


def labels(editor: Editor) -> dict[str, str]:
    """What each key of a card is called."""
    return DETAILS | {food.key: food.name for food in contents(editor.box).foods.values()}


def put_eaters(
    editor: Editor, league: League, cards: Iterable[tuple[Eater, Values]], action: str = ""
) -> None:
    """Give each eater their cleaned values. An unsaved eater is added.

    `action` is the history's word for it, in place of "changed" or "added".
    """
    names = labels(editor)
    changed = []
    moving_level = 0
    for eater, values in cards:
        before = eater.values()
        edits = [
            (names[k], old, new) for k, new in values.items() if new != (old := before.get(k, ""))
        ]
        if edits:
            changed.append((eater.assign(values), "changed" if eater.pk else "added", edits))
            moving_level += _moves_level(before, eater)
    added = sum(not eater.pk for eater, _, _ in changed)
    if added and league.eaters.count() + added > MOST_EATERS:
        raise RuleError(f"A league holds at most {MOST_EATERS:,} eaters.")
    Eater.objects.bulk_create(
        [eater for eater, _, _ in changed],
        batch_size=2000,
        update_conflicts=True,
        update_fields=_STORED,
        unique_fields=["pk"],
    )
    for eater, usual, edits in changed:
        editor.note(Change.Kind.EATER, action or usual, eater.name, eater.pk, edits)
    if moving_level >= _CARDS_TO_RESET_LEVEL:
        # Or off-seasons would wear these edits away, to get back to the old standard.
        LeagueLevel.objects.filter(league=league).delete()


def _moves_level(before: Values, eater: Eater) -> bool:
    """Whether an edit changed who ages, or the ratings of someone who does."""
    ratings = {key: text for key, text in before.items() if key not in DETAILS}
    return bool(before["pinned"]) != eater.pinned or not (eater.pinned or ratings == eater.ratings)


def stored_eater(league: League, pk: int | None) -> Eater:
    """The eater as they now stand, or with no `pk` a new one. Call it while editing the box."""
    eater = league.eaters.filter(pk=pk).first() if pk else Eater(league=league)
    if eater is None:
        raise RuleError("Someone has just deleted this eater.")
    return eater


def clean_card(editor: Editor, typed: Values) -> dict[str, str]:
    names = labels(editor)
    return {key: clean(key, text) for key, text in typed.items() if key in names}


def put_card(editor: Editor, eater: Eater, changes: Values) -> Eater:
    """Give one eater these cleaned values, unless another has the name."""
    others = eater.league.eaters.exclude(pk=eater.pk)
    if "name" in changes and (twin := others.filter(key=fold(changes["name"])).first()):
        called = f"{'a retired' if twin.retired else 'an'} eater called {twin.name}"
        raise RuleError(Fault(f"There is already {called}.", column="name"))
    put_eaters(editor, eater.league, [(eater, changes)])
    return eater


def save_eater(league: League, pk: int, seen: Values, typed: Values, by: User) -> Eater:
    """Save what differs from `seen`. Raises `ClashError` if someone else got there first."""
    with editing(league.box, by.pk) as editor:
        eater = stored_eater(league, pk)
        changes = merge(eater.values(), seen if pk else {}, clean_card(editor, typed))
        return put_card(editor, eater, changes)


def save_rating(
    league: League, pk: int, food: str, seen: Collection[str], typed: str, by: User
) -> Eater:
    """Make one rating what was typed, if it now is any of `seen`. If not, raise `ClashError`."""
    with editing(league.box, by.pk) as editor:
        eater, rating = stored_eater(league, pk), clean(food, typed)
        if (stored := eater.ratings.get(food, "")) not in {*seen, rating}:
            raise ClashError({food: stored})
        return put_card(editor, eater, clean_card(editor, {food: rating}))


def delete_eater(league: League, pk: int, by: User) -> None:
    with editing(league.box, by.pk) as editor:
        if not (eater := league.eaters.filter(pk=pk).first()):
            return
        names = labels(editor)
        del names["pinned"], names["face"]
        card = [
            (names[key], old, "") for key, old in eater.values().items() if old and key in names
        ]
        try:
            eater.delete()
        except RestrictedError:
            message = f"{eater.name} has a place in a contest or season, so can only be retired."
            raise RuleError(message) from None
        editor.note(Change.Kind.EATER, "deleted", eater.name, pk, card)
