"""Who keeps a table's score: any host, until one hands it to a single member."""

from charts.pieces.faults import RuleError
from contests.models import Contest
from contests.revisions import contest_write, publish
from roster.models import Membership, Role, User


def keeps_score(contest: Contest, user: User, role: str | None) -> bool:
    if contest.scorekeeper_id:
        return contest.scorekeeper_id == user.pk and role is not None
    return role == Role.HOST


def hand_over(pk: int, to: int | None) -> Contest:
    """Give the scorekeeping to the member with this account, or with None back to the hosts."""
    with contest_write(pk) as contest:
        if not contest.at_table or contest.is_over:
            raise RuleError("This contest has no score to keep.")
        if to is not None and not contest.league.memberships.filter(user=to).exists():
            raise RuleError("That person is not in this league.")
        if contest.scorekeeper_id != to:
            contest.scorekeeper_id = to
            publish(contest, "scorekeeper")
        return contest


def relieve(member: Membership) -> None:
    """Give back to the hosts whatever someone who is leaving the league was to score."""
    for contest in member.league.contests.filter(scorekeeper=member.user_id):
        contest.scorekeeper = None
        publish(contest, "scorekeeper")
