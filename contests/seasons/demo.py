"""The demo league. Its results come from really playing it."""

from datetime import timedelta

from django.db import transaction

from charts.contents import contents
from contests import play, seating
from contests.engine.steps import Step
from contests.lineup import Lineup
from contests.models import Contest
from roster.leagues import DEMO, found_league
from roster.models import League, Visibility
from roster.owner import owner

_OCCASIONS = ("Classic", "Open", "Derby", "Invitational", "Showdown", "Cup")


@transaction.atomic
def make_demo() -> League:
    league = found_league("County Fair Circuit", owner(), slug=DEMO)
    league.visibility = Visibility.PUBLIC
    league.save()
    menu = contents(league.box).menu
    for week, dish in enumerate(menu):
        draft = Contest(
            league=league,
            name=f"{dish.name} {_OCCASIONS[week % len(_OCCASIONS)]}",
            date=league.today() - timedelta(weeks=len(menu) - week),
        )
        eaters = Lineup(league, dish, seating.suggested_field(league, dish)).eaters()
        contest = seating.lock_field(seating.schedule(draft, dish, eaters).pk)
        play.advance(contest.pk, step=Step.END, seen=0, by=None)
    return league
