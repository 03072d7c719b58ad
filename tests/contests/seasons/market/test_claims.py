import pytest

from charts.pieces.faults import RuleError
from contests.seasons.stables import entries
from contests.seasons.stables.market import claiming
from contests.seasons.stables.market.claims import claim_order
from contests.seasons.stables.models import Claim, Draft
from contests.seasons.stables.table import stable_standings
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
)


def claim(stable, eater, release=2, **more):
    claiming.claim(stable.season, stable.manager.user, eater, held(stable)[release], **more)
    return Claim.objects.latest("pk")


def seated(stable):
    return stable.seats.latest("pk").entry.eater_id


def test_the_worse_stable_wins_a_claim_though_it_asked_last(season, adas, maxs):
    play_next(season)
    by_id = {adas.pk: adas, maxs.pk: maxs}
    better, worse = (by_id[row.key] for row in stable_standings(season).rows if row.key in by_id)
    wanted, theirs = free(season)[0], held(better)
    lost, won = claim(better, wanted), claim(worse, wanted)
    assert wanted in free(season)
    lock_next(season)
    assert (status(lost), status(won)) == ("lost", "won")
    assert lost.outcome.startswith(f"{worse.name} had an earlier turn")
    assert held(better) == theirs
    assert (seated(worse), won.release_id in free(season)) == (wanted, True)
    assert reminded(better) == ["Your claims signed nobody."]
    assert reminded(worse) == [f"You claimed and signed {won.eater.name}."]


def test_before_any_result_the_last_in_the_draft_goes_first(season):
    stables = list(season.stables.all())
    assert claim_order(season, stables) == stables[::-1]


def test_each_stable_wins_one_claim_before_any_wins_a_second(season, adas, maxs):
    (first, second), (a, b, c, *_) = claim_order(season, [adas, maxs]), free(season)
    made = [claim(first, a, 2), claim(first, b, 1), claim(first, c, 1)]
    made += [claim(second, a), claim(second, b), claim(second, c)]
    lock_next(season)
    assert list(map(status, made)) == ["won", "lost", "won", "lost", "won", "lost"]
    assert (seated(first), seated(second)) == (a, b)
    assert "had your seat" in made[2].outcome
    assert len(held(first)) == len(held(second)) == 3


def test_a_manager_can_reorder_and_withdraw_only_their_own_waiting_claims(season, adas, ada, max_):
    one, two, three = (claim(adas, pk) for pk in free(season)[:3])
    for action in claiming.withdraw, claiming.put_first:
        with pytest.raises(RuleError):
            action(season, one.pk, max_)
    for each in two, three, three:
        claiming.put_first(season, each.pk, ada)
    claiming.withdraw(season, three.pk, ada)
    lock_next(season)
    assert (status(one), status(two)) == ("lost", "won")
    with pytest.raises(RuleError, match="settled"):
        claiming.withdraw(season, two.pk, ada)


@pytest.mark.parametrize("enter", [True, False])
def test_a_claimed_eater_takes_the_place_of_an_entry_only_if_asked(season, adas, ada, enter):
    star, wanted = held(adas)[0], free(season)[0]
    entries.enter(season, adas.pk, ada, {cast.contests_of(season)[0].pk: star})
    claim(adas, wanted, enter=enter)
    lock_next(season)
    assert seated(adas) == (wanted if enter else star)


def test_a_released_eater_keeps_their_used_starts(season, adas, maxs):
    Draft.objects.update(starts_each=1)
    play_next(season)
    spent = seated(adas)
    claim(adas, free(season)[0], held(adas).index(spent))
    play_next(season)
    made = claim(maxs, spent)
    lock_next(season)
    assert (status(made), made.outcome) == ("won", "Signed, but has no starts left.")
    assert not maxs.seats.filter(entry__eater=spent)


def test_a_claim_that_events_have_overtaken_is_lost_and_says_why(season, adas, maxs):
    one, two = free(season)[:2]
    retired, traded = claim(adas, one, 1), claim(adas, two, 2)
    Eater.objects.filter(pk=one).update(retired=True)
    trade(adas, maxs, gives=2)
    hers = held(adas)
    lock_next(season)
    assert (status(retired), status(traded), held(adas)) == ("lost", "lost", hers)
    assert "has retired" in retired.outcome
    assert "had already left" in traded.outcome


def test_an_offer_of_a_released_eater_lapses(season, adas, maxs):
    made = offer(adas, maxs, gives=2)
    claim(adas, free(season)[0], 2)
    lock_next(season)
    assert status(made) == "lapsed"


def test_a_faulty_or_late_claim_is_refused_and_a_repeat_adds_nothing(season, adas, maxs, ada):
    wanted, locked = free(season)[0], lock_next(season)
    for eater, release, before, why in [
        (held(maxs)[0], held(adas)[0], None, "not free"),
        (wanted, held(maxs)[0], None, "your own"),
        (wanted, held(adas)[0], locked.pk, "next contest is now"),
    ]:
        with pytest.raises(RuleError, match=why):
            claiming.claim(season, ada, eater, release, before=before)
    assert claim(adas, wanted) == claim(adas, wanted) == Claim.objects.get()


def test_claims_outlast_the_trade_deadline_and_end_with_the_last_regular_lock(season, adas):
    for _ in range(3):
        lock_next(season)
    made = claim(adas, free(season)[0])
    lock_next(season)
    assert status(made) == "won"
    with pytest.raises(RuleError, match="closed"):
        claim(adas, free(season)[0])


def test_a_result_is_news_until_a_later_contest_starts(season, adas):
    claim(adas, free(season)[0])
    assert not reminded(adas)
    play_next(season)
    assert reminded(adas)
    play_next(season)
    assert not reminded(adas)
