import pytest

from charts.pieces.faults import RuleError
from contests.seasons.stables import entries, managers
from contests.seasons.stables.market import claiming, trades
from contests.seasons.stables.models import Draft, Trade
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.table import stable_standings
from roster.eaters.editing import save_eater
from roster.models import Eater
from tests import cast
from tests.contests.seasons.market.dealing import (
    free,
    held,
    lock_next,
    offer,
    play_next,
    reminded,
    status,
    trade,
    url,
)
from tests.contests.seasons.test_stables import at_once


def test_an_accepted_trade_swaps_the_eaters_in_public(season, adas, maxs, ada, max_, host):
    hers, his = held(adas), held(maxs)
    made = trades.propose(season, ada, maxs.pk, hers[:2], his[:2])
    assert held(adas) == hers
    trades.accept(season, made.pk, max_)
    assert (set(held(adas)), set(held(maxs))) == ({*his[:2], hers[2]}, {*hers[:2], his[2]})
    assert "made a trade between <b>Ada’s and Max’s" in host.get(season.get_absolute_url()).text
    assert " traded " in host.get(url(season)).text


def test_used_starts_go_with_the_eater_and_points_stay(season, adas, maxs):
    play_next(season)
    played = adas.seats.get().entry.eater_id
    before = [(row.name, row.points) for row in stable_standings(season).rows]
    trade(adas, maxs, gives=held(adas).index(played))
    assert entries.starts_left(Outlook(season), maxs, 2)[played] == 1
    assert [(row.name, row.points) for row in stable_standings(season).rows] == before


def test_an_entry_for_a_traded_eater_is_left_but_seats_nobody_for_them(season, adas, maxs, ada):
    star, first = held(adas)[0], cast.contests_of(season)[0]
    entries.enter(season, adas.pk, ada, {first.pk: star})
    trade(adas, maxs)
    assert entries.entered(adas) == {first.pk: star}
    lock_next(season)
    assert adas.seats.get().entry.eater_id != star


def test_a_faulty_offer_is_refused_with_its_cause(season, adas, maxs, ada):
    hers, his = held(adas), held(maxs)
    Eater.objects.filter(pk=his[2]).update(retired=True)
    offer(adas, maxs)
    for to, gives, gets, why in [
        (maxs, [], [], "same number"),
        (maxs, hers[:2], his[:1], "same number"),
        (maxs, hers[:1] * 2, his[:2], "same number"),
        (adas, hers[:1], hers[1:2], "another stable"),
        (maxs, his[:1], his[1:2], "is not with Ada’s"),
        (maxs, hers[:1], free(season)[:1], "is not with Max’s"),
        (maxs, hers[:1], [0], "not in this league"),
        (maxs, hers[:1], his[2:], "has retired"),
        (maxs, hers[:1], his[:1], "already"),
    ]:
        with pytest.raises(RuleError, match=why):
            trades.propose(season, ada, to.pk, gives, gets)
    assert Trade.objects.count() == 1


def test_only_the_receiver_answers_and_only_the_proposer_withdraws(
    season, adas, maxs, ada, max_, hana
):
    made = offer(adas, maxs)
    for action, user in (trades.accept, ada), (trades.accept, hana), (trades.withdraw, max_):
        with pytest.raises(RuleError, match="no such offer"):
            action(season, made.pk, user)
    trades.withdraw(season, made.pk, ada)
    with pytest.raises(RuleError, match="was withdrawn"):
        trades.accept(season, made.pk, max_)


def test_a_counter_takes_the_place_of_the_offer_unless_it_is_faulty(season, adas, maxs, max_):
    first = offer(adas, maxs)
    with pytest.raises(RuleError):
        trades.propose(season, max_, adas.pk, [], [], counters=first.pk)
    assert status(first) == "offered"
    second = offer(maxs, adas, gives=1, counters=first.pk)
    assert (status(first), status(second)) == ("countered", "offered")


@pytest.mark.django_db(transaction=True)
def test_two_offers_for_one_eater_cannot_both_succeed(season, adas, maxs, robots, max_, hana):
    managers.take_over(season, robots.pk, hana)
    offers = {max_: offer(adas, maxs), hana: offer(adas, robots)}
    at_once(*(lambda u=u, t=t: trades.accept(season, t.pk, u) for u, t in offers.items()))
    assert sorted(map(status, offers.values())) == ["accepted", "lapsed"]
    assert [len(held(stable)) for stable in (adas, maxs, robots)] == [3, 3, 3]


def test_trading_ends_as_the_deadlines_contest_locks(season, adas, maxs, member):
    assert f"ends when <b>{cast.contests_of(season)[2].name}" in member.get(url(season)).text
    made = offer(adas, maxs)
    lock_next(season), lock_next(season)
    assert status(made) == "offered"
    lock_next(season)
    assert status(made) == "lapsed"
    with pytest.raises(RuleError, match="deadline has passed"):
        offer(adas, maxs)


@pytest.mark.parametrize(
    ("rules", "why"), [({"trade_deadline": 0}, "without trades"), ({"phase": "signing"}, "draft")]
)
def test_there_is_no_trading_in_the_draft_or_with_no_deadline(adas, maxs, rules, why):
    Draft.objects.update(**rules)
    with pytest.raises(RuleError, match=why):
        offer(adas, maxs)


def test_only_a_host_reverses_a_trade_once_and_in_public(season, adas, maxs, host, member):
    play_next(season)
    hers = held(adas)
    path = url(season, f"trades/{trade(adas, maxs).pk}/")
    assert member.post(path, {"do": "reverse"}).status_code == 403
    assert held(adas) != hers
    host.post(path, {"do": "reverse"})
    assert "reversed already" in host.post(path, {"do": "reverse"}, follow=True).text
    assert held(adas) == hers
    assert "reversed the trade" in member.get(season.get_absolute_url()).text
    assert reminded(maxs) == ["A host reversed your trade with Ada’s."]


def test_a_trade_stands_once_one_of_its_eaters_is_seated(season, adas, maxs, ada, hana):
    made = trade(adas, maxs)
    entries.enter(season, adas.pk, ada, {cast.contests_of(season)[0].pk: made.gets.get().pk})
    lock_next(season)
    with pytest.raises(RuleError, match="has played"):
        trades.reverse(season, made.pk, hana)


def test_a_run_of_trades_is_reversed_from_the_last_back(season, adas, maxs, hana):
    hers = held(adas)
    first = trade(adas, maxs)
    second = trade(adas, maxs, gives=held(adas).index(first.gets.get().pk), gets=2)
    with pytest.raises(RuleError, match="moved again"):
        trades.reverse(season, first.pk, hana)
    for each in second, first:
        trades.reverse(season, each.pk, hana)
    assert held(adas) == hers


def test_a_trade_stands_once_one_of_its_eaters_is_released(season, adas, maxs, ada, hana):
    made = trade(adas, maxs, 2, 2)
    claiming.claim(season, ada, free(season)[0], made.gets.get().pk)
    lock_next(season)
    with pytest.raises(RuleError, match="moved again"):
        trades.reverse(season, made.pk, hana)


def test_a_manager_is_told_of_an_offer_and_of_its_answer(season, adas, maxs, max_):
    made = offer(adas, maxs)
    assert reminded(adas) == []
    assert reminded(maxs) == ["Ada’s has offered you a trade."]
    trades.decline(season, made.pk, max_)
    assert (reminded(adas), reminded(maxs)) == (["Max’s declined your offer."], [])
    play_next(season)
    assert reminded(adas) == []


@pytest.mark.parametrize("side", ["gives", "gets"])
def test_an_offer_lapses_when_one_of_its_eaters_retires(season, adas, maxs, ada, side):
    made, other = offer(adas, maxs), offer(adas, maxs, gives=1, gets=1)
    eater = getattr(made, side).get()
    save_eater(season.league, eater.pk, eater.values(), {"retired": "yes"}, ada)
    assert (status(made), status(other)) == (Trade.Status.LAPSED, Trade.Status.OFFERED)
    assert made.reason == f"{eater.name} has retired."
