"""Putting a league's roster through the model of careers, and storing what comes out."""

from collections.abc import Mapping, Sequence

from charts.contents import LoadedFood, contents
from charts.editor import Editor, editing
from charts.models import Change
from charts.pieces.rating import Rating
from contests.luck import LUCK
from contests.seasons.models import CardChange, OffSeason
from contests.seasons.offseason import careers
from contests.seasons.offseason.careers import Aged, Card, Career, Level, Outcome, Rookie
from contests.seasons.offseason.rookie_faces import rookie_face
from roster.eaters.editing import AGED, MOST_EATERS, RETIRED, WELCOMED, put_eaters
from roster.models import Eater, League, LeagueLevel
from roster.models.eater import OLDEST


def age_roster(league: League, off_season: OffSeason) -> None:
    with editing(league.box, None) as editor:
        eaters = league.eaters.active().order_by("pk").in_bulk()
        outcome = _outcome(league, list(eaters.values()), contents(editor.box).menu)
        aged = [(eaters[pk], year) for pk, year in outcome.aged.items()]
        changes = [_change(off_season, eater, year) for eater, year in aged]
        cards = [(year.retires, (eater, _older(eater, year))) for eater, year in aged]
        put_eaters(editor, league, (card for retires, card in cards if not retires), AGED)
        put_eaters(editor, league, (card for retires, card in cards if retires), RETIRED)
        changes += [
            CardChange(
                off_season=off_season,
                eater=rookie,
                kind=CardChange.Kind.ROOKIE,
                age=rookie.age or 0,
                ratings=rookie.ratings,
            )
            for rookie in _welcome(editor, league, outcome.rookies)
        ]
        CardChange.objects.bulk_create(changes, batch_size=2000)
        LeagueLevel(league=league, level=outcome.level.to_json()).save()


def _outcome(league: League, eaters: Sequence[Eater], menu: Sequence[LoadedFood]) -> Outcome:
    cards = [_card(eater, menu) for eater in eaters]
    stored = LeagueLevel.objects.filter(league=league).first()
    level = Level.from_json(stored.level) if stored else Level.of(cards)
    everyone = dict(league.eaters.values_list("name", "bio"))
    # The history still has the names of eaters who were deleted, and of rookies since renamed.
    former = league.box.changes.filter(kind=Change.Kind.EATER, action__in=["deleted", WELCOMED])
    names = {*everyone, *former.values_list("subject", flat=True)}
    taken = {form for name in names for form in careers.name_forms(name)}
    foods = [food.key for food in menu]
    return careers.off_season(cards, foods, level, taken, LUCK, everyone.values())


def _card(eater: Eater, menu: Sequence[LoadedFood]) -> Card:
    ratings = {food.key: rating for food in menu if (rating := eater.rating(food))}
    if eater.pinned:
        career = None
    elif eater.career and eater.age:
        career = Career.from_json({**eater.career, "age": eater.age})
    else:
        career = careers.first_career(ratings, LUCK, eater.age)
    return Card(eater.pk, eater.name, ratings, career)


def _change(off_season: OffSeason, eater: Eater, year: Aged) -> CardChange:
    return CardChange(
        off_season=off_season,
        eater=eater,
        kind=CardChange.Kind.RETIRED if year.retires else CardChange.Kind.AGED,
        age=year.career.age - 1,
        ratings=eater.ratings,
        grades=year.change,
        story=year.story or "",
        line=year.line,
    )


def _older(eater: Eater, year: Aged) -> dict[str, str]:
    """Gives the eater their hidden numbers, and returns what changes in public."""
    eater.career = year.career.to_json()
    return _values(year.career, year.ratings) | {"retired": "yes" if year.retires else ""}


def _welcome(editor: Editor, league: League, rookies: Sequence[Rookie]) -> list[Eater]:
    cards = [
        (
            Eater(
                league=league,
                pinned=False,
                career=rookie.career.to_json(),
                face=rookie_face(rookie.name),
            ),
            {"name": rookie.name, "hometown": rookie.hometown, "bio": rookie.character}
            | _values(rookie.career, rookie.ratings),
        )
        for rookie in rookies[: MOST_EATERS - league.eaters.count()]
    ]
    put_eaters(editor, league, cards, WELCOMED)
    return [eater for eater, _ in cards]


def _values(career: Career, ratings: Mapping[str, Rating]) -> dict[str, str]:
    age = min(career.age, OLDEST)
    return {"age": str(age)} | {food: str(rating) for food, rating in ratings.items()}
