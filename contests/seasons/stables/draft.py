"""The draft, in which the stables take turns to sign eaters."""

from collections.abc import Sequence

from charts.pieces.faults import RuleError
from contests.luck import LUCK
from contests.seasons.models import Season
from contests.seasons.stables.models import Draft, Signing, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import best_signing
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import User


def next_to_sign(stables: Sequence[Stable], made: int) -> Stable:
    """It is a snake draft: the order reverses each round."""
    lap, place = divmod(made, len(stables))
    return stables[-1 - place if lap % 2 else place]


def start(season: Season) -> None:
    with season_write(season) as stored:
        if not stored.stables.exists():
            raise RuleError("There is no stable yet to draft for.")
        _draw_order(stored)
        run_autopilots(stored)


def sign(season: Season, seen: int, eater_id: int | None, by: User, *, is_host: bool) -> None:
    """A manager signs an eater. With none named, autopilot chooses, for them or for a host."""
    with season_write(season) as stored:
        board = _Board(stored)
        if board.draft.phase != Draft.Phase.SIGNING or board.made != seen:
            raise RuleError("The draft had moved on, so nobody was signed.")
        stable = board.up()
        is_theirs = stable.manager and stable.manager.user_id == by.pk
        if not is_theirs and not (is_host and eater_id is None):
            raise RuleError(f"{stable.name} signs next.")
        if eater_id is not None and eater_id not in board.outlook.undrafted():
            raise RuleError("That eater is not free to be drafted.")
        if board.has_more():
            if not is_theirs:
                log(season.league, by, "had an eater signed for", stable.name, season_id=season.pk)
            board.sign(eater_id)
        board.run_autopilots()


def finish(season: Season, by: User | None = None) -> None:
    """Have autopilot make every signing that is left. The first lock does, so no season waits."""
    with season_write(season) as stored:
        if stored.draft.phase != Draft.Phase.DONE:
            _draw_order(stored)
            _Board(stored).run_autopilots(for_everyone=True)
            if by:
                log(season.league, by, "had autopilot finish", "the draft", season_id=season.pk)


def run_autopilots(season: Season) -> None:
    """Sign for each stable on autopilot until a manager is next, inside the league's write."""
    if (board := _Board(season)).draft.phase == Draft.Phase.SIGNING:
        board.run_autopilots()


def _draw_order(season: Season) -> None:
    if Draft.objects.filter(season=season, phase=Draft.Phase.GATHERING).update(
        phase=Draft.Phase.SIGNING
    ):
        stables = list(season.stables.all())
        for order, stable in enumerate(LUCK.sample(stables, len(stables))):
            stable.order = order
            stable.save()


class _Board:
    """A draft as it stands."""

    def __init__(self, season: Season) -> None:
        self.draft = Draft.objects.get(season=season)
        self.stables = list(season.stables.select_related("manager"))
        self.outlook = Outlook(season)

    @property
    def made(self) -> int:
        return len(self.outlook.owners)

    def up(self) -> Stable:
        return next_to_sign(self.stables, self.made)

    def has_more(self) -> bool:
        wanted = len(self.stables) * self.draft.eaters_each
        return self.made < wanted and bool(self.outlook.undrafted())

    def sign(self, eater_id: int | None) -> None:
        stable, outlook = self.up(), self.outlook
        pk = eater_id or best_signing(
            outlook.worths, outlook.owned_by(stable.pk), outlook.undrafted(), self.draft.starts_each
        )
        Signing.objects.create(
            season=outlook.season, number=self.made + 1, stable=stable, eater_id=pk
        )
        outlook.owners[pk] = stable.pk

    def run_autopilots(self, *, for_everyone: bool = False) -> None:
        while self.has_more() and (for_everyone or not self.up().manager):
            self.sign(None)
        if not self.has_more():
            self.draft.phase = Draft.Phase.DONE
            self.draft.save()
