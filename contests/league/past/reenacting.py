"""Starting a replay with the cards, and setting its finish beside the real one."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from charts.contents import contents
from contests import reenactment, seating
from contests.engine.game import Game
from contests.engine.odds import play_out
from contests.models import Contest, Entry
from contests.naming import reenactment_name
from contests.revisions import contest_write
from contests.seasons.actions import lock_contest
from roster.models import User

PLAYINGS = 1000


def reenact(pk: int, by: User) -> Contest:
    """A new contest, locked. If one of this contest is still in play, that one is returned."""
    with contest_write(pk) as real:
        seats, league = reenactment.top_seats(real), real.league
        if in_play := real.reenactments.in_play().first():
            return in_play
        name = reenactment_name(real.name)
        draft = Contest(league=league, name=name, date=league.today(), made_by=by, reenacts=real)
        contest = seating.schedule(draft, contents(league.box).foods[real.food_id], None)
        seating.seat(contest, [seat.eater_id for seat in seats])
        return lock_contest(contest.pk)


@dataclass(frozen=True)
class Row:
    replayed: Entry
    real: Entry | None
    """None if a correction has since taken the eater out of the real result."""
    wins: int

    @property
    def percent(self) -> int:
        return 100 * self.wins // PLAYINGS


@dataclass(frozen=True)
class Comparison:
    real: Contest
    rows: list[Row]
    """In the real order."""
    left_out: int
    playings: int = PLAYINGS

    @property
    def same_winner(self) -> bool:
        return any(row.real and row.real.place == row.replayed.place == 1 for row in self.rows)


def compare(contest: Contest, real: Contest) -> Comparison:
    """The playings start from the lock, and have nothing to do with the cards that were drawn."""
    shares = play_out(Game(contest.setup()), PLAYINGS).shares().tolist()
    really = {entry.eater_id: entry for entry in real.field}
    rows = [
        Row(entry, really.pop(entry.eater_id, None), wins)
        for entry, wins in zip(contest.field, _whole_wins(shares), strict=True)
    ]
    return Comparison(real, rows, left_out=len(really))


def _whole_wins(shares: list[float]) -> list[int]:
    """A shared win is a fraction, so the running sum is rounded, which keeps the total right."""
    sums = [round(PLAYINGS * share) for share in accumulate(shares, initial=0.0)]
    return [after - before for before, after in pairwise(sums)]
