"""No address may take it that a finished contest has cards, ratings or twelve eaters at most."""

from types import SimpleNamespace

import pytest
from django.urls import reverse

from contests.engine.game import Game
from contests.league.archiving import delete_for_good
from contests.models import Correction, Source
from contests.seasons.actions import void_contest
from contests.seasons.next_season import NextSeason
from tests import cast
from tests.access.table import ADMITS, READABLE
from tests.access.world import World
from tests.contests.keypad.table import Keypad, at_table, tops
from tests.contests.typed.test_seasons import in_order, on_paper
from tests.contests.typed.typist import forty, lines, rated, seated, typed

NEEDS_CARDS = {"turn", "commentary", "draws-csv", "record"}
OF_A_SEASON = {"picks-panel"}


def answers(world, client, doors, **ids):
    chosen = SimpleNamespace(**vars(World) | vars(world) | ids)
    found = {door.name: client.get(world.path(door, chosen), follow=True) for door in doors}
    for response in found.values():
        response.getvalue()  # A download fails only as it is read.
    return {name for name, response in found.items() if response.status_code != 200}


@pytest.mark.django_db
def test_every_address_answers_in_a_league_with_typed_contests_of_2_and_40():
    world = World()
    league, host = world.league, world.client("host")
    doors = [door for door in READABLE if "host" in ADMITS[door.read] and door.in_a_league]
    of_a_contest = [door for door in doors if "contests/<" in door.route]
    refused_anyway = answers(world, host, doors)

    free = league.eaters.active().exclude(holdings__season=world.season)
    big = list(dict.fromkeys([*seated(world.locked), *free]))[:40]
    typed(host, world.locked, in_order(big))
    for contest in cast.contests_of(world.season)[2:]:
        on_paper(host, contest)
        last = typed(host, contest, lines(seated(contest), 30, 30))
    world.season.refresh_from_db()
    NextSeason(world.season).start(world.hana)
    nobody = typed(host, league, lines(big[-2:], "0 DQ", "DQ"))
    void = typed(host, league, lines(big, 1, 2))
    void_contest(void.pk, reason="Typed twice", by=world.hana)

    assert (len(big), len(of_a_contest) > 18, len(doors) > 90) == (40, True, True)
    ids = {"closed": world.season, "eater": big[-1], "rival": big[0]}
    assert answers(world, host, set(doors) - set(of_a_contest), **ids) <= refused_anyway
    for contest in (forty(world), world.locked, last, nobody, void):
        ids = {name: contest for door in of_a_contest for name in door.ids[:1]}
        missing = answers(world, host, of_a_contest, **ids)
        assert NEEDS_CARDS <= missing <= NEEDS_CARDS | OF_A_SEASON | refused_anyway
    delete_for_good(league)
    assert not Correction.objects.exists()


def test_a_rematch_seats_the_best_twelve_who_have_a_card_for_the_food(host, league):
    able = rated(league)[:14]
    unrated = league.eaters.exclude(pk__in=[eater.pk for eater in rated(league)]).first()
    contest = typed(host, league, in_order([unrated, *able]))
    lineup = host.get(reverse("rematch", args=[contest.pk])).context["lineup"]
    assert lineup.eaters() == able[:12]


@pytest.mark.parametrize("source", Source)
def test_each_way_of_playing_is_named_wherever_a_contest_is_but_for_the_usual(host, league, source):
    season = cast.season(league, ["Hot Dogs"], None, field_size=2)
    [contest] = cast.contests_of(season)
    if source == Source.TYPED:
        typed(host, contest, in_order(seated(contest)))
    elif source == Source.TABLE:
        contest = at_table(contest)
        *cards, last = tops(contest, Game(contest.setup(), range(101)).cards)
        Keypad(host, contest).play(["start", *cards, f"{last} last"])
    else:
        cast.simulate(season)
    winner, second = contest.entries.order_by("place").values_list("eater", flat=True)[:2]
    slug = league.slug
    pages = {
        "contest": [contest.pk],
        "print-sheet": [contest.pk],
        "contests": [slug],
        "print": [slug],
        "calendar": [slug, season.pk],
        "eater": [slug, winner],
        "head-to-head": [slug, winner, second],
        "records": [slug],
        "food-records": [slug, contest.food_id],
        "league-calendar": [slug],
    }
    host.post("/spoilers/", {"switch": "off"})
    texts = {name: host.get(reverse(name, args=args)).text for name, args in pages.items()}
    named = {name for name, text in texts.items() if source.label.lower() in text.lower()}
    assert named == (set() if source == Source.CARDS else pages.keys())
    rows = cast.csv_rows(host.get(reverse("league-results", args=[slug])))
    assert {row["source"] for row in rows} == {source}
