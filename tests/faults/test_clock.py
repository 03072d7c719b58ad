from django.utils import timezone

from contests import autoplay
from contests.models import Contest
from tests import cast
from tests.rig.server import wait_for


def test_a_contest_that_fails_does_not_stop_a_servers_clock(site, league, contest):
    sound = cast.locked(league)
    contest.entries.update(rating="??")
    Contest.objects.filter(pk=contest.pk).update(
        pace="quick", due_step="turn", due_at=timezone.now()
    )
    autoplay.set_pace(sound.pk, "quick")

    site.wait_to_print(f"The timed work for {contest!r} failed")
    wait_for(sound.draws.exists, "the sound contest to play")
    assert not contest.draws.exists()

    contest.entries.update(rating="C")
    Contest.objects.filter(pk=contest.pk).update(due_at=timezone.now())
    wait_for(contest.draws.exists, "the mended contest to play")
