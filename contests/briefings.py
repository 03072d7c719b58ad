"""Keeps what the announcer knows on the contest, so that a replay says what was said live.

The lock stores the contest's share of the jokes. The league's facts wait for the first card, since
other contests can finish in between.
"""

from dataclasses import replace
from typing import cast

from django.dispatch import Signal

from contests.commentary.briefing import Briefing, Profile, as_json
from contests.commentary.remark import Marks
from contests.models import Contest
from contests.revisions import publish
from contests.signals import briefing_wanted, jokes_wanted
from roster.models import League

_EARLIER_MARKS = "earlier_marks"


def deal_jokes(contest: Contest) -> None:
    """At the lock. The caller saves the contest."""
    contest.briefing = as_json(_ask(jokes_wanted, contest))


def brief(contest: Contest) -> None:
    """At the first card. The caller saves the contest."""
    dealt = {name: contest.briefing[name] for name in contest.briefing.keys() & {"hand", "serving"}}
    contest.briefing = as_json(_ask(briefing_wanted, contest)) | dealt


def _ask(signal: Signal, contest: Contest) -> Briefing:
    [(_, answer)] = signal.send(Contest, contest=contest)
    return cast("Briefing", answer)


def briefing_of(contest: Contest) -> Briefing:
    """What was stored, with what the contest's own rows say. Those are all that an old one has."""
    stored = {name: part for name, part in contest.briefing.items() if name != _EARLIER_MARKS}
    briefing = Briefing.from_json(stored)
    known = briefing.profiles or [Profile()] * len(contest.field)
    profiles = [
        replace(profile, town=entry.hometown, stable=entry.stable)
        for profile, entry in zip(known, contest.field, strict=True)
    ]
    return replace(briefing, profiles=profiles, title=contest.title_at_stake)


def marks_of(contest: Contest) -> Marks:
    salt, counts = contest.seal or str(contest.pk), contest.reenacts_id is None
    earlier = tuple(
        (drawn, Marks(record, tuple(bests), salt, counts))
        for drawn, record, *bests in contest.briefing.get(_EARLIER_MARKS, ())
    )
    bests = tuple(entry.best_to_beat for entry in contest.field)
    return Marks(contest.record_to_beat, bests, salt, counts, earlier)


def keep_replaced_marks(contest: Contest, marks: list[int | None]) -> None:
    """Note the record and bests that the cards so far were called against. The caller saves it."""
    earlier = contest.briefing.get(_EARLIER_MARKS, [])
    if contest.draw_count > (earlier[-1][0] if earlier else 0):
        contest.briefing[_EARLIER_MARKS] = [*earlier, [contest.draw_count, *marks]]


def rename_manager(league: League, old: str, new: str) -> None:
    for contest in league.contests.filter(briefing__profiles__contains=[{"manager": old}]):
        for profile in contest.briefing["profiles"]:
            if profile.get("manager") == old:
                profile["manager"] = new
        publish(contest, "briefing")
