import pytest
from django.urls import reverse

from contests.seasons.actions import cancel_contest, void_contest
from contests.seasons.closing import close_or_reopen
from contests.seasons.listeners import close_stored_seasons
from contests.seasons.models import Award, CardChange, OffSeason, Season
from tests import cast
from tests.contests.history.results import eaters
from tests.contests.history.seasons import add_unplayed, back, closed_season, open_season, play


def winners(season, kind):
    return {award.eater or award.user for award in season.awards.standing().filter(kind=kind)}


def void(contest, hana):
    void_contest(contest.pk, reason="Rain", by=hana)


def test_a_plain_first_season_earns_only_the_eaters_award_and_a_tie_shares_it(league):
    season = closed_season(league, "Spring", (9, 8, 7), (8, 9, 7))
    assert winners(season, "eater") == set(eaters(league)[:2])
    assert list(Award.objects.values_list("reason", flat=True)) == 2 * [
        "1st in the table, with 16 points and one win from two starts."
    ]


def test_the_rookie_is_the_best_scorer_of_the_class_that_has_just_arrived(league):
    _, second, third, fourth = eaters(league)
    off_season = OffSeason.objects.create(season=closed_season(league, "One", (9, 8)))
    for eater, kind in [(second, "aged"), (third, "rookie"), (fourth, "rookie")]:
        CardChange.objects.create(off_season=off_season, eater=eater, kind=kind, age=20, ratings={})
    open_season(league, "Never played")
    assert winners(closed_season(league, "Two", (9, 8, 7, 6)), "rookie") == {third}
    assert winners(closed_season(league, "Three", (9, 8, 7, 6)), "rookie") == set()


def test_a_void_in_one_season_corrects_the_next_ones_most_improved(league, hana):
    _, second, third, _ = eaters(league)
    one = closed_season(league, "One", (9, 7, 8), (9, 8))
    two = closed_season(league, "Two", (7, 9, 8))
    assert winners(two, "improved") == {second, third}
    void(cast.contests_of(one)[1], hana)
    assert winners(two, "improved") == {second}
    void(cast.contests_of(one)[0], hana)
    assert (one.awards.count(), winners(two, "improved")) == (0, set())


def test_an_upset_is_the_least_likely_win_and_a_void_passes_it_on(league, hana):
    season = open_season(league)
    play(season, 9, 8, 7, chances=[0.2, 0.4, 0.4])
    likelier = play(season, 8, 9, 7, chances=[0.5, 0.1, 0.4])
    least = play(season, 7, 8, 9, chances=[0.5, 0.48, 0.02])
    close_or_reopen(season)
    award = season.awards.get(kind="upset")
    assert (award.contest, award.reason) == (least, "Won with a chance of 2% at the lock.")
    void(least, hana)
    assert winners(season, "upset") == {eaters(league)[1]}
    void(likelier, hana)
    assert winners(season, "upset") == set()


@pytest.mark.parametrize(
    ("people", "totals", "expected"),
    [
        ("AM-", (8, 9, 7), "M"),
        ("AM-", (9, 9, 7), "AM"),
        ("AM-", (8, 7, 9), "A"),
        ("A--", (9, 8, 7), "A"),
        ("A--", (8, 9, 7), ""),
        ("A", (9, 8), ""),
    ],
)
def test_a_manager_must_win_or_beat_a_friend(league, ada, max_, people, totals, expected):
    users = {"A": ada, "M": max_, "-": None}
    season = closed_season(league, "Spring", totals, managers=[users[each] for each in people])
    assert winners(season, "manager") == {users[each] for each in expected}


def test_the_tipster_is_whoever_was_paid_most_for_picks_that_stand(league, hana, ada, max_):
    season = open_season(league)
    one, two = play(season, 9, 8), play(season, 8, 9)
    back(ada, one, 0, 2), back(max_, two, 1, 5), back(hana, one, 1, 20)
    close_or_reopen(season)
    assert winners(season, "tipster") == {max_}
    void(two, hana)
    assert winners(season, "tipster") == {ada}


def test_a_reopened_season_shows_no_award_that_rests_on_it(league, hana, member):
    first, second, *_ = eaters(league)
    one, two = closed_season(league, "One", (9, 8)), closed_season(league, "Two", (8, 9))
    pages = [
        (reverse("review", args=[league.slug, one.pk]), "Eater of the season"),
        (reverse("eater", args=[league.slug, first.pk]), "Eater of the season"),
        (reverse("review", args=[league.slug, two.pk]), "Most improved"),
        (reverse("eater", args=[league.slug, second.pk]), "Most improved"),
    ]
    extra = add_unplayed(one)
    assert [words in member.get(url).text for url, words in pages] == [False] * 4
    cancel_contest(extra.pk, hana)
    assert [words in member.get(url).text for url, words in pages] == [True] * 4


def test_an_upgrade_gives_stored_seasons_their_awards(league, ada, max_):
    for name, totals in [("One", (9, 8)), ("Two", (8, 9))]:
        closed_season(league, name, totals, managers=[ada, max_])
    awards = Award.objects.values_list("season", "kind", "eater", "user", "reason")
    given = set(awards.all())
    Award.objects.all().delete(), Season.objects.update(closed_at=None)
    league.contests.update(started_at=None)
    close_stored_seasons(plan=[])
    assert (set(awards.all()), len(given)) == (given, 5)


def test_an_eater_enters_the_hall_at_thirty_fame_and_a_void_takes_them_out(league, hana, member):
    def hall():
        found = member.get(reverse("hall-of-fame", args=[league.slug])).context["hall"]
        return [[(c.eater, c.fame) for c in part] for part in (found.members, found.contenders)]

    first = eaters(league)[0]
    closed_season(league, "One", (9, 8))
    assert hall() == [[], [(first, 16)]]
    two = closed_season(league, "Two", (9, 8))
    assert hall() == [[(first, 32)], []]
    void(cast.contests_of(two)[0], hana)
    assert hall() == [[], [(first, 16)]]
