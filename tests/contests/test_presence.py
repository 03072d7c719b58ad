from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from contests import autoplay, play, presence
from contests.engine.steps import Step
from contests.models import Contest
from tests import cast


@pytest.fixture
def contest(league, max_):
    """Max manages the second of three eaters, and the contest is on autoplay."""
    contest = cast.locked(league, size=3)
    contest.entries.filter(seat=1).update(manager=max_)
    return autoplay.set_pace(contest.pk, "quick")


def pause(contest):
    """From the last card to the next."""
    stored = Contest.objects.get(pk=contest.pk)
    return stored.due_at - stored.draws.latest("number").at


def test_autoplay_waits_for_a_manager_who_is_there_and_then_goes_on(contest, max_):
    presence.report(contest.pk, max_, is_here=True)
    waiting = cast.step(contest, "turn")
    assert pause(contest) == presence.WAIT
    with mock.patch("django.utils.timezone.now", return_value=waiting.due_at):
        autoplay.tick()
    assert contest.draws.filter(entry__seat=1).exists()
    assert pause(contest) < presence.WAIT


def test_it_waits_no_longer_once_they_have_played_or_their_turn_has_begun(contest, max_):
    presence.report(contest.pk, max_, is_here=True)
    seen = cast.step(contest, "turn").draw_count
    for number, step in enumerate([Step.CARD, Step.TURN]):
        play.advance(contest.pk, step=step, seen=seen + number, by=max_, own_only=True)
        assert pause(contest) < presence.WAIT


@pytest.mark.parametrize("how", ["never came", "left", "fell silent", "runs no eater"])
def test_it_does_not_wait_for_one_who_is_not_there(contest, max_, ada, how):
    long_ago = timezone.now() - presence.STAYS_FOR - timedelta(seconds=1)
    if how == "left":
        presence.report(contest.pk, max_, is_here=True)
        presence.report(contest.pk, max_, is_here=False)
    elif how == "fell silent":
        with mock.patch("django.utils.timezone.now", return_value=long_ago):
            presence.report(contest.pk, max_, is_here=True)
    elif how == "runs no eater":
        presence.report(contest.pk, ada, is_here=True)
    cast.step(contest, "turn")
    assert pause(contest) < presence.WAIT


def test_arriving_earns_one_wait_however_often_it_is_said_and_publishes_nothing(contest, max_):
    waiting = cast.step(contest, "turn")
    for _ in range(2):
        presence.report(contest.pk, max_, is_here=True)
    contest.refresh_from_db()
    assert contest.due_at == waiting.touched_at + presence.WAIT
    assert contest.revision == waiting.revision


def test_autoplay_that_is_switched_on_at_their_turn_waits_too(contest, max_):
    autoplay.set_pace(contest.pk, "")
    presence.report(contest.pk, max_, is_here=True)
    cast.step(contest, "turn")
    autoplay.set_pace(contest.pk, "lively")
    assert pause(contest) >= presence.WAIT
