"""What a typed result does to the contest itself.

This knows nothing of seasons, so only `contests.seasons.typed_results` may call it, inside the
league's write.
"""

from charts.editor import editing
from contests.marks import correct_marks_since
from contests.models import Contest, Entry, Source, Stage
from contests.revisions import publish
from contests.typed.dating import set_day
from contests.typed.submission import Submission
from roster.eaters.editing import put_eaters
from roster.models import Eater, User

_FIGURES = ["place", "total", "status", "amounts", "push", "adjustment"]


def store(contest: Contest, new: Submission, by: User) -> list[Entry]:
    """Save the result in place of whatever the contest had. Returns the entries that it added."""
    was_at = contest.ended_at
    if not was_at or (new.day, new.year_only) != (contest.date, contest.year_only):
        set_day(contest, new.day, year_only=new.year_only)
    contest.name, contest.on_paper_at = new.name, new.began
    contest.source, contest.stage = Source.TYPED, Stage.FINISHED
    # No card was drawn from the sealed deck, so it has nothing to prove.
    contest.seal, contest.secret_seed, contest.chart_set = "", None, None
    contest.pace, contest.due_at, contest.scorekeeper = "", None, None
    publish(contest)
    _add_new_eaters(contest, new.entries, by)
    added = _seat(contest, new.entries)
    correct_marks_since(contest, min(filter(None, [was_at, contest.ended_at])))
    contest.refresh_from_db(fields=["record_to_beat", "revision", "touched_at"])
    vars(contest).pop("field", None)
    return added


def _add_new_eaters(contest: Contest, entries: list[Entry], by: User) -> None:
    if strangers := [entry for entry in entries if not entry.eater.pk]:
        league = contest.league
        cards = [(Eater(league=league), {"name": entry.name}) for entry in strangers]
        with editing(league.box, by.pk) as editor:
            put_eaters(editor, league, cards)
        for entry, (eater, _) in zip(strangers, cards, strict=True):
            entry.eater, entry.face = eater, eater.face


def _seat(contest: Contest, entries: list[Entry]) -> list[Entry]:
    kept, added = [e for e in entries if e.pk], [e for e in entries if not e.pk]
    removed, _ = contest.entries.exclude(pk__in=[entry.pk for entry in kept]).delete()
    if removed or added:
        contest.odds.all().delete()  # They were for another field.
    Entry.objects.resave(kept, ["name", "hometown", "face", *_FIGURES])
    for entry in added:
        entry.contest = contest
    return Entry.objects.bulk_create(added)
