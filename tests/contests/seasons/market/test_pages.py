import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from contests.seasons.stables import managers
from contests.seasons.stables.market import claiming, trades
from contests.seasons.stables.models import Claim, ConditionNews, Trade
from roster.models import Eater
from tests import cast
from tests.contests.seasons.market.dealing import free, held, offer, play_next, trade, url


def test_offers_and_claims_change_nothing_that_others_see(
    season, adas, maxs, ada, max_, host, watcher
):
    def seen():
        paths = url(season), season.get_absolute_url()
        return [
            cast.without_tokens(who.get(path).text) for who in (host, watcher) for path in paths
        ]

    before = seen()
    trades.decline(season, offer(adas, maxs).pk, max_)
    offer(adas, maxs, 1, 1)
    claiming.claim(season, ada, free(season)[0], held(adas)[0])
    assert seen() == before


def test_whoever_takes_a_stable_over_sees_none_of_its_secrets(season, adas, maxs, ada, hana, host):
    for wanted in free(season)[:2]:
        claiming.claim(season, ada, wanted, held(adas)[2])
    play_next(season)
    offer(adas, maxs), offer(maxs, adas, 2, 0)
    claiming.claim(season, ada, free(season)[0], held(adas)[0])
    managers.step_down(season, adas.pk, ada)
    managers.take_over(season, adas.pk, hana)
    page = host.get(url(season)).text
    assert "Your trades" in page
    assert not re.search("offered|Your claims|last claims", page)
    assert not claiming.waiting(adas)


def test_a_watcher_has_nothing_to_press(season, adas, maxs, watcher):
    trade(adas, maxs)
    main = watcher.get(url(season)).text.partition("<main")[2]
    assert " traded " in main
    assert not re.search("<form|<button|Claim</a>", main)


def test_condition_shows_and_moves_a_free_eater_up_the_list(season, member):
    def listed():
        return {each.eater.pk: each for each in member.get(url(season)).context["free"]}

    second, was = list(listed().items())[1]
    after = season.fixtures.first()
    ConditionNews.objects.create(season=season, after=after, eater_id=second, grades=2, line="")
    assert listed()[second].ratings[0].expected.total > was.ratings[0].expected.total
    assert next(iter(listed())) == second
    assert "2 grades better than the card" in member.get(url(season)).text


def test_a_refused_or_declined_offer_keeps_its_ticks(season, maxs, robots, member):
    sent = {"to": robots.pk, "gives": held(maxs)[2], "gets": held(robots)[:2]}
    page = member.post(url(season, "offer/"), sent).text
    assert ("same number" in page, page.count(" checked")) == (True, 3)
    page = member.post(url(season, "offer/"), sent | {"gets": held(robots)[0]}).text
    assert ("Robots declines. Autopilot" in page, page.count(" checked")) == (True, 2)


def test_nonsense_gets_a_message_and_changes_nothing(season, member, host):
    junk = dict.fromkeys(["to", "gives", "gets", "counters", "eater", "release"], "²x")
    for client in member, host:
        for path in "offer/", "claims/":
            for send in client.get, client.post:
                assert send(url(season, path), junk, follow=True).text.count("note error") == 1
    for path in "claims/", "trades/1/":
        assert member.post(url(season, path), {"do": "dance"}).status_code == 400
    assert not Trade.objects.exists()
    assert not Claim.objects.exists()


def test_a_busy_market_makes_few_queries(season, adas, maxs, ada, max_, member):
    for _ in range(2):
        claiming.claim(season, max_, free(season)[0], held(maxs)[2])
        play_next(season)
    for _ in range(13):
        trade(adas, maxs)
    offer(maxs, adas, 1, 1), offer(adas, maxs)
    claiming.claim(season, max_, free(season)[0], held(maxs)[2])
    Eater.objects.filter(pk=held(maxs)[2]).update(retired=True)
    counter = f"offer/?to={adas.pk}&counters={Trade.objects.latest('pk').pk}"
    for path in "", "?all=moves", counter, f"claims/?eater={free(season)[0]}":
        with CaptureQueriesContext(connection) as queries:
            assert member.get(url(season, path)).status_code == 200
        assert len(queries) <= 24, path
    assert member.get(url(season)).text.count(" traded ") == 12
    assert member.get(url(season, "?all=moves")).text.count(" traded ") == 13


def test_the_moves_can_still_be_read_when_the_season_is_over(season, adas, maxs, host):
    trade(adas, maxs)
    cast.simulate(season)
    page = host.get(url(season)).text
    assert ("has closed" in page, " traded " in page, "Reverse" in page) == (True, True, False)


def test_a_move_is_credited_to_whoever_made_it(season, adas, maxs, ada, hana, watcher):
    trade(adas, maxs)
    managers.step_down(season, adas.pk, ada)
    managers.take_over(season, adas.pk, hana)
    moves = watcher.get(url(season)).text.partition('id="moves"')[2].partition("</section>")[0]
    assert f"({ada.username})" in moves
    assert hana.username not in moves


def test_a_manager_is_told_of_a_retirement_until_they_claim_another(season, maxs, max_, member):
    gone, home = held(maxs)[0], season.league.get_absolute_url()
    Eater.objects.filter(pk=gone).update(retired=True)
    assert "has retired from Max’s" in member.get(home).text
    assert "<small>Retired</small>" in member.get(maxs.get_absolute_url()).text
    claiming.claim(season, max_, free(season)[0], gone)
    assert "has retired from" not in member.get(home).text
