"""The site's leagues, as its owner sees them."""

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Upper

from charts.pieces.faults import RuleError
from roster.accounts.lifecycle import account_write
from roster.log import log
from roster.models import League, Membership, Role, User
from roster.writes import league_write


def all_leagues() -> QuerySet[League]:
    """Those that need a host come first, and archived ones last."""
    hosts = Membership.objects.filter(league=OuterRef("pk"), role=Role.HOST).order_by("pk")
    leagues = League.objects.annotate(
        people=Count("memberships"), host=Subquery(hosts.values("user__username")[:1])
    )
    return leagues.alias(hosted=Exists(hosts)).order_by("hosted", "archived", Upper("name"), "pk")


def adopt(league: League, owner: User) -> None:
    with account_write(owner), league_write(league, even_if_archived=True):
        hosts = league.memberships.filter(role=Role.HOST)
        if not hosts.exists():
            league.memberships.update_or_create(user=owner, defaults={"role": Role.HOST})
            log(league, owner, "adopted", "the league")
        elif not hosts.filter(user=owner).exists():
            raise RuleError(f"{league} has a host. Ask them for an invite link.")
