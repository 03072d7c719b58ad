"""What the site told people, held against what it has kept."""

from collections import Counter
from dataclasses import dataclass

from charts.pieces.faults import RuleError
from contests.engine.record import replay


@dataclass(frozen=True)
class Evidence:
    receipts: list
    drawn_at: dict
    """By contest and number."""
    records: dict
    pages: dict
    last_frames: list
    """Each spectator's contest, and what they were left looking at."""

    @classmethod
    def gather(cls, busy_site):
        last_frames = [(each.contest.pk, each.frame) for each in busy_site.spectators]
        busy_site.server.restart()  # So that no page comes from the cache that fed the spectators.
        draws = busy_site.sql(
            "SELECT contest_id, number, at FROM contests_draw WHERE contest_id = ANY(%s)",
            [each.pk for each in busy_site.contests],
        )
        return cls(
            busy_site.host.receipts,
            {(contest, number): at for contest, number, at in draws},
            {
                each.pk: busy_site.host.get(each, "record.json").json()
                for each in busy_site.contests
            },
            {each.pk: busy_site.host.look(each) for each in busy_site.contests},
            last_frames,
        )

    def complaints(self):
        return [*self._lost(), *self._doubled(), *self._unverified(), *self._misled()]

    def _lost(self):
        # A lost card would be dealt again from the same seed, and only its time would differ.
        for receipt in self.receipts:
            at = self.drawn_at.get((receipt.contest, receipt.number))
            if not (at and receipt.asked <= at <= receipt.answered):
                yield f"lost: card {receipt.number} of contest {receipt.contest}"

    def _doubled(self):
        for (contest, number), count in Counter(
            (r.contest, r.number) for r in self.receipts
        ).items():
            if count > 1:
                yield f"doubled: card {number} of contest {contest}"
        rows = Counter(contest for contest, _ in self.drawn_at)
        for contest, record in self.records.items():
            if rows[contest] > len(record["draws"]):
                yield f"doubled: contest {contest} has more draws than its record"

    def _unverified(self):
        for contest, record in self.records.items():
            try:
                replayed = replay(record)
            except RuleError as error:
                yield f"unverified: contest {contest}. {error}"
            else:
                if not (replayed.verified and replayed.game.finished):
                    yield f"unverified: contest {contest} is not finished and sealed"

    def _misled(self):
        for contest, frame in self.last_frames:
            if not (frame and frame.finished and frame.html in self.pages[contest].html):
                yield f"misled: a spectator of contest {contest}"
