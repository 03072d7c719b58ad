from contests import autoplay, odds_history
from contests.engine.game import Game
from contests.engine.odds import chances
from contests.odds_ahead import prepare_odds
from tests import cast


def stored_odds(contest):
    return dict(contest.odds.values_list("drawn", "chances"))


def odds_from_the_cards_alone(contest):
    setup, cards = contest.setup(), contest.cards()
    return {drawn: chances(Game(setup, cards[:drawn])) for drawn in stored_odds(contest)}


def test_prepared_odds_are_the_same_odds_and_no_card_waits_for_them(league, monkeypatch):
    contest = cast.locked(league, size=3)
    monkeypatch.delattr(odds_history, "odds_after")
    while not contest.is_over:
        prepare_odds(contest.pk)
        contest = cast.step(contest)
    assert len(stored_odds(contest)) == len(contest.game().turns) + 1
    assert stored_odds(contest) == odds_from_the_cards_alone(contest)


def test_odds_prepared_for_another_moment_or_contest_are_not_used(league):
    first, second = cast.locked(league), cast.locked(league)
    for step in ("turn", "minute", "turn"):
        prepare_odds(first.pk)
        first, second = cast.step(first, step), cast.step(second, step)
    for contest in (first, second):
        assert stored_odds(contest) == odds_from_the_cards_alone(contest)


def test_preparing_odds_stores_and_shows_nothing(contest, watcher):
    def seen():
        return stored_odds(contest), watcher.get(f"/api/contests/{contest.pk}/").json()

    before = seen()
    prepare_odds(contest.pk)
    assert seen() == before


def test_nothing_is_prepared_where_no_click_can_wait_for_it(
    league, finished, django_assert_num_queries
):
    playing = autoplay.set_pace(cast.locked(league).pk, "lively")
    for pk in (cast.scheduled(league).pk, finished.pk, playing.pk, 0):
        with django_assert_num_queries(1):
            prepare_odds(pk)
