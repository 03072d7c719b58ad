"""The one way that a scorekeeper's press changes a contest.

Each press that is accepted becomes exactly one numbered `TableAction`. A page can therefore say
which number each of its waiting presses should get, and send them again as often as it needs to.
"""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from charts.pieces.faults import RuleError
from contests import play
from contests.engine import meaning
from contests.engine.passes import pass_start
from contests.engine.steps import Step
from contests.keypad import presses, reading
from contests.keypad.presses import DROP, CardPress, QuestionError
from contests.keypad.scorekeeper import keeps_score
from contests.models import Contest, Stage, TableAction
from contests.models.contest import IN_PLAY
from contests.odds_history import correct_odds
from contests.revisions import contest_write, publish
from contests.signals import contest_started
from roster.models import User
from roster.writes import membership_of

Kind = TableAction.Kind


def press(pk: int, text: str, *, seen: int, by: User, key: str = "") -> None:
    """Act on one press, made after `seen` actions. One that has been acted on is known by `key`.

    Raises `QuestionError` about a doubtful press, and `AlreadyDrawnError` about a stale one.
    """
    with contest_write(pk) as contest:
        if not contest.at_table:
            raise RuleError("This contest is not played with real cards.")
        if not keeps_score(contest, by, membership_of(contest.league, by).role):
            raise PermissionDenied(f"{contest.scorekeeper or 'A host'} keeps this score.")
        if contest.action_count != seen or contest.stage not in IN_PLAY:
            if key and contest.actions.filter(number=seen + 1, key=key).exists():
                return
            raise play.AlreadyDrawnError
        kind, said = _act(contest, text, by)
        contest.action_count += 1
        contest.actions.create(number=contest.action_count, kind=kind, key=key, text=said, by=by)
        contest.save(update_fields=["action_count"])


def _act(contest: Contest, text: str, by: User) -> tuple[Kind, str]:
    """Returns what kind of thing was done, and any words that tell the spectators of it."""
    if (contest.stage == Stage.LOCKED) != (text == presses.START):
        problem = "has already started" if text == presses.START else "has not started"
        raise QuestionError(f"The contest {problem}.", "", DROP)
    match text:
        case presses.START:
            _start(contest)
            return Kind.START, ""
        case presses.TAKE_BACK:
            return Kind.TAKE_BACK, _take_back(contest)
        case presses.RESHUFFLE:
            return Kind.RESHUFFLE, _reshuffle(contest)
    card = CardPress.parse(text)
    number = reading.identify(contest.game(), contest.reshuffles, card)
    said = _reshuffle(contest) if card.reshuffled else ""
    play.advance(contest.pk, step=Step.CARD, seen=contest.draw_count, by=by, card=number)
    return Kind.CARD, said


def _start(contest: Contest) -> None:
    """A real card is seen before it is entered, so the picks close here and not at the first."""
    contest.stage = Stage.RUNNING
    contest.started_at, contest.date = timezone.now(), contest.league.today()
    publish(contest, "stage", "started_at", "date")
    contest_started.send(Contest, contest=contest)


def _reshuffle(contest: Contest) -> str:
    drawn = contest.draw_count
    is_early = pass_start(drawn, contest.reshuffles) < drawn
    if is_early:
        contest.reshuffles.append(drawn)
        correct_odds(contest)
    publish(contest, "reshuffles")
    return f"The table reshuffled early, after card {drawn}." if is_early else ""


def _take_back(contest: Contest) -> str:
    """Undo the last card, or a reshuffle that came after it."""
    drawn = contest.draw_count
    if not drawn:
        raise QuestionError("There is no card to take back.", "", DROP)
    if drawn in contest.reshuffles:
        contest.reshuffles.remove(drawn)
        said = f"Taken back: the reshuffle after card {drawn}."
    else:
        game = contest.game()
        [last] = meaning.draws(game, after=drawn - 1)
        contest.draws.filter(number=drawn).delete()
        contest.draw_count -= 1
        said = f"Taken back: {reading.describe(game, last)}."
    correct_odds(contest)
    publish(contest, "draw_count", "reshuffles")
    return said
