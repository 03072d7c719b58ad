"""The results that a visitor has missed."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.functional import cached_property

from contests.models import Contest
from contests.spoilers import memory
from contests.spoilers.addresses import is_unveiled
from contests.spoilers.live_results import FRESH_FOR, played_live, stale_before
from contests.spoilers.seen import Seen
from roster.access import LeagueRequest
from roster.models import League


class Spoilers:
    """One visitor and one league, for the length of a request. It makes one query at most."""

    cookie_lasts = int(FRESH_FOR.total_seconds())

    def __init__(self, request: HttpRequest, league: League) -> None:
        self._request, self.league = request, league
        self._seen = memory.recall_seen(request, league)
        self.page_is_safe = False
        """A view sets this when its page is usually veiled, but this time shows no result."""
        self.has_hidden = False
        """Whether the answer is different for something that was missed."""

    @property
    def cookie(self) -> str:
        return memory.seen_cookie(self.league)

    def unseen_since(self) -> datetime | None:
        """None if the league's row shows that there is nothing to miss."""
        since, last = max(self._seen.until, stale_before()), self.league.last_live_finish
        return since if last and last > since and memory.is_switched_on(self._request) else None

    @cached_property
    def _recent(self) -> list[Contest]:
        since = self.unseen_since()
        return list(played_live().filter(league=self.league, ended_at__gt=since)) if since else []

    def has_seen(self, contest: Contest) -> bool:
        finisher = getattr(contest, "finished_by", None)
        return (
            contest.pk in self._seen.contests
            or (finisher is not None and finisher == self._request.user.pk)
            or (contest.ended_at is not None and contest.ended_at <= self._seen.until)
        )

    @property
    def missed(self) -> list[Contest]:
        """In the order played."""
        if is_unveiled(self._request):
            return []
        missed = [contest for contest in self._recent if not self.has_seen(contest)]
        self.has_hidden |= bool(missed)
        return missed

    @property
    def all_missed(self) -> str:
        """What Show the results sends, so that it does not cover a contest that ends later."""
        return str(Seen(self.missed[-1].ended_at or self._seen.until)) if self.missed else ""

    def see(self, seen: Seen) -> None:
        last = self.league.last_live_finish or self._seen.until
        self._seen |= Seen(min(seen.until, last), seen.contests)

    def see_finish_of(self, contest: Contest) -> None:
        self.see(Seen(contests=frozenset({contest.pk})))

    def keep(self, response: HttpResponseBase) -> None:
        """Store what has been seen, at its shortest. Someone who is up to date costs no query."""
        seen = Seen(self._seen.until)
        if since := self.unseen_since():
            if not self._seen.contests and "_recent" not in vars(self):
                seen = self._seen
            elif not all(map(self.has_seen, self._recent)):
                seen = Seen(seen.until, frozenset(c.pk for c in self._recent if self.has_seen(c)))
            else:
                seen = Seen(self.league.last_live_finish or since)
        memory.keep_seen(self._request, response, self.league, seen)


def spoilers_of(request: LeagueRequest) -> Spoilers:
    """The one that the request's view, templates and middleware share."""
    spoilers: Spoilers | None = vars(request).get("spoilers")
    if not spoilers:
        spoilers = vars(request)["spoilers"] = Spoilers(request, request.league)
    return spoilers


def leagues_with_missed(request: HttpRequest, leagues: Iterable[League]) -> set[int]:
    """The ids of those leagues in which this visitor has missed a result. One query at most."""
    each = {league.pk: Spoilers(request, league) for league in leagues}
    wanted = Q()
    for pk, spoilers in each.items():
        if since := spoilers.unseen_since():
            wanted |= Q(league=pk, ended_at__gt=since)
    recent = played_live().filter(wanted) if wanted else ()
    return {c.league_id for c in recent if not each[c.league_id].has_seen(c)}
