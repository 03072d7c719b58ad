import os
from datetime import timedelta

import pytest
from django.utils import timezone

from contests import autoplay, due_work
from contests.models import Contest
from gurgitate_site.backups import daily
from gurgitate_site.backups.folder import DAILY, KEPT
from gurgitate_site.backups.latest import last_backup


def plant(backup_folder, days):
    """Daily backups dated that many days from now."""
    backup_folder.path.mkdir(exist_ok=True)
    planted = []
    for day in days:
        at = timezone.now() + timedelta(days=day)
        (path := backup_folder.path / f"daily-{at:%Y-%m-%dT%H%M%S}Z.dump").touch()
        os.utime(path, (0, at.timestamp()))
        planted.append(path)
    return planted


@pytest.mark.parametrize("count", [2, 7])
def test_backups_dated_in_the_future_push_out_no_real_ones(database, backup_folder, count):
    real, future = (
        plant(backup_folder, range(-8, -1)),
        plant(backup_folder, range(300, 300 + count)),
    )
    assert last_backup().path == real[-1]
    daily.back_up_if_due(backup_folder, database)
    [new] = {*backup_folder.of_kind(DAILY)} - {*real, *future}
    assert {*backup_folder.of_kind(DAILY)} == {new, *future, *real[1 - KEPT[DAILY] :]}
    assert last_backup().path == new

    made = new.stat().st_mtime_ns
    daily.back_up_if_due(backup_folder, database)
    assert (last_backup().path, new.stat().st_mtime_ns) == (new, made)


@pytest.mark.parametrize(
    ("ahead", "goes_on"),
    [(timedelta(hours=1), True), (timedelta(minutes=1), True), (due_work.RETRY_AFTER, False)],
)
def test_autoplay_goes_on_when_the_clock_is_put_back(contest, ahead, goes_on):
    autoplay.set_pace(contest.pk, "quick")
    Contest.objects.update(due_at=timezone.now() + ahead)
    autoplay.tick()
    autoplay.tick()
    assert contest.draws.exists() is goes_on
