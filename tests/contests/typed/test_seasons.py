from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from charts.pieces.faults import RuleError
from contests.models import Contest, Stage
from contests.seasons.models import Award, Fixture
from contests.seasons.picks import backing
from contests.seasons.picks.models import Pick
from contests.seasons.picks.table import picks_table
from contests.seasons.stables import draft, entries, managers
from contests.seasons.stables.models import Draft
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from tests import cast
from tests.contests.typed.typist import Typist, lines, seated, typed


def in_order(eaters):
    return lines(eaters, *range(len(eaters) + 10, 10, -1))


def on_paper(host, contest, **data):
    return host.post(reverse("on-paper", args=[contest.pk]), data, follow=True)


def scores(season):
    return {row.name: row.right for row in picks_table(season)}


def test_a_season_on_paper_closes_and_its_honours_follow_each_correction(host, league):
    season = cast.season(league, ["Hot Dogs"])
    first, final = cast.contests_of(season)
    assert "final waits" in on_paper(host, final).text
    assert Contest.objects.get(pk=final.pk).on_paper_at is None
    eaters = list(dict.fromkeys([*seated(first), *league.eaters.all()]))[:21]
    typed(host, first, in_order(eaters))
    table = standings(season).rows
    assert [row.key for row in table[:21]] == [eater.pk for eater in eaters]
    assert [row.points for row in table[:9]] == [10, 8, 6, 5, 4, 3, 2, 1, 0]

    on_paper(host, final)
    _, y, *others = finalists = seated(final)
    assert set(finalists) == set(eaters[:6])
    typist = Typist(host, final).check(lines(finalists, 30, 30, *range(20, 24)))
    assert any("call for an eat-off" in each for each in typist.form.questions)
    yesterday = league.today() - timedelta(days=1)
    assert "The final comes last" in typist.check(date=yesterday).text
    typist.check(date=league.today(), eat_off=[y.key]).save()
    assert [each.eater for each in season.champions.all()] == [y]

    typed(host, final, lines(others, 31), reason="Miscounted")
    typed(host, first, lines(eaters[-1:], 99), reason="Miscounted")
    assert [each.eater for each in season.champions.all()] == others[:1]
    assert season.awards.get(kind=Award.Kind.EATER).eater == eaters[-1]


def test_stables_entries_stay_secret_until_the_lock_and_earn_the_typed_points(
    host, league, ada, max_
):
    season = cast.season(league, ["Hot Dogs"], None, draft=Draft(eaters_each=2, starts_each=1))
    for user in (ada, max_):
        managers.name_stable(season, f"Team {user}", user)
    draft.finish(season)
    [contest], stable = cast.contests_of(season), season.stables.get(manager__user=max_)
    entered, spare = (holding.eater for holding in stable.holdings.all())
    entries.enter(season, stable.pk, max_, {contest.pk: entered.pk})
    typist = Typist(host, contest)
    assert entered.name not in typist.text
    typist.fields = {"date": league.today()}
    assert "named at the lock" in typist.check(lines([entered, spare], 1, 2)).text

    on_paper(host, contest)
    field = [entered, *(eater for eater in seated(contest) if eater != entered)]
    assert "a stable has one seat" in Typist(host, contest).check(in_order([*field, spare])).text
    typed(host, contest, in_order(field))
    stable.refresh_from_db()
    assert (stable.place, stable.points) == (1, 10)

    typist = Typist(host, contest).check(lines([spare], 19.5), reason="The other one ate")
    typist.fields["total"][0] = ""
    assert any("was entered by Team Max" in each for each in typist.check().form.questions)
    typist.save()
    [row] = [row for row in stable_standings(season).rows if row.key == stable.pk]
    stable.refresh_from_db()
    assert (row.points, stable.points, len(row.results)) == (10, 10, 1)
    typed(host, contest, lines([spare], 18.5), reason="Miscounted")
    stable.refresh_from_db()
    assert stable.points == 8


def test_play_on_paper_closes_picks_and_stops_the_clock_until_it_is_called_off(
    host, hana, member, league, max_, ada
):
    season = cast.season(league, ["Hot Dogs", "Ribs"], None, starts_itself=True)
    contest = cast.lock(cast.contests_of(season)[0])
    backing.back(contest.fixture, max_, 0)
    on_paper(host, contest)
    assert Fixture.objects.get(pk=contest.pk).due_at is None
    for act in (lambda: backing.back(contest.fixture, ada, 1), lambda: cast.simulate(season)):
        with pytest.raises(RuleError, match="on paper"):
            act()
    assert "Pick a winner" not in member.get(contest.get_absolute_url()).text
    assert "On paper" in member.get(reverse("calendar", args=[league.slug, season.pk])).text
    assert "Type it in" in host.get(league.get_absolute_url()).text
    assert "Picks are open" not in cast.signed_in(ada).get(league.get_absolute_url()).text
    assert scores(season) == {}

    on_paper(host, contest, undo="1")
    assert Fixture.objects.get(pk=contest.pk).due_at
    backing.back(contest.fixture, ada, 1)
    on_paper(host, contest)
    contest = typed(host, contest, in_order(seated(contest)))
    assert (contest.stage, contest.seal, contest.seed) == (Stage.FINISHED, "", None)
    assert scores(season) == {"Max": "1", "Ada": "0"}
    typed(host, contest, lines(seated(contest)[1:], 99), reason="Miscounted")
    assert scores(season) == {"Max": "0", "Ada": "1"}


def test_a_pick_made_once_the_paper_game_may_have_begun_is_returned(host, league, max_, ada):
    season = cast.season(league, ["Hot Dogs"], None)
    contest = cast.lock(cast.contests_of(season)[0])
    evening = timezone.localtime(timezone.now() - timedelta(days=1), league.zone).replace(hour=18)
    for user in (max_, ada):
        backing.back(contest.fixture, user, 0)
    Pick.objects.filter(user=max_).update(made_at=evening)
    typist = Typist(host, contest).check(in_order(seated(contest)), date=evening.date())
    assert any("returns two picks" in each for each in typist.form.questions)
    typist.save()
    assert scores(season) == {}
    assert not season.awards.filter(kind=Award.Kind.TIPSTER).exists()
    assert "2 picks were returned" in host.get(contest.get_absolute_url()).text

    typed(host, contest, "", time="19:00", reason="We began at seven")
    assert scores(season) == {"Max": "1"}
    assert season.awards.get(kind=Award.Kind.TIPSTER).user == max_
