"""The two things that a contest asks of its league: its share of the jokes, and the facts."""

from dataclasses import replace

from contests.commentary.briefing import Briefing, Profile
from contests.commentary.dealing import MOST_HEARINGS
from contests.league.briefing import form, queries
from contests.league.briefing.recent import Recent
from contests.league.briefing.stables import Stables
from contests.league.briefing.tables import Tables
from contests.models import Contest, Stage
from contests.seasons.models import CardChange, Fixture, Season, fixture_of
from roster.models import Eater


def jokes_for(contest: Contest) -> Briefing:
    """A season's contests take their turns as they lock, and so do a league's exhibitions."""
    if rows := queries.rows(queries.CALENDAR, contest=contest.pk):
        foods = [food for _, food, is_locked in rows if is_locked]
        return Briefing(hand=rows[0][0] + len(foods), serving=foods.count(contest.food_id))
    earlier = contest.league.contests.locked().filter(fixture=None)
    servings = earlier.filter(food=contest.food_id).count()
    return Briefing(hand=earlier.count(), serving=servings % MOST_HEARINGS)


def facts_for(contest: Contest) -> Briefing:
    """As things stand, in a number of queries that does not grow with the league."""
    eaters = [entry.eater_id for entry in contest.field]
    if contest.reenacts_id:  # Today's form has no bearing on a contest from the past.
        characters = dict(Eater.objects.filter(pk__in=eaters).values_list("pk", "bio"))
        return Briefing(profiles=[Profile(character=characters[pk]) for pk in eaters])
    fixture = fixture_of(contest)
    recent = Recent(contest, fixture.season_id if fixture else None)
    facts = form.careers(eaters, recent, fixture)
    briefing = _in_season(fixture, recent, facts) if fixture else Briefing()
    profiles = [Profile(**facts[pk]) for pk in eaters]
    return replace(briefing, profiles=profiles, rivalry=form.rivalry(eaters, recent))


def _in_season(fixture: Fixture, recent: Recent, facts: form.Facts) -> Briefing:
    """Adds what the stables know of the eaters to `facts`."""
    season, tables, stable_table = fixture.season, Tables(fixture, recent), None
    if season.has_stables:
        stables = Stables(fixture, recent)
        stable_table = tables.stables(stables.names, stables.seats)
        for eater, more in stables.facts().items():
            facts[eater] |= more
    regular = [each for each in recent.in_season if not each.is_final]
    begun = sum(each.stage in {Stage.RUNNING, Stage.FINISHED} for each in regular)
    return Briefing(
        season=season.name,
        number=0 if fixture.is_final else begun + 1,
        contests=len(regular) + (not fixture.is_final),
        has_final=len(regular) < len(recent.in_season),
        is_major=fixture.is_major,
        retired=() if begun else _retired_before(season),
        eaters=tables.eaters(),
        stables=stable_table,
    )


def _retired_before(season: Season) -> list[str]:
    """Who left after the season before and has stayed away, the oldest first."""
    before = season.league.seasons.own().filter(pk__lt=season.pk).order_by("-pk")[:1]
    gone = CardChange.objects.filter(
        off_season__in=before.values("pk"), kind=CardChange.Kind.RETIRED, eater__retired=True
    )
    return list(gone.order_by("-age", "pk").values_list("eater__name", flat=True))
