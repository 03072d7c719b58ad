from roster.models.eater import Eater
from roster.models.invite import Invite
from roster.models.league import League, LeagueLevel, Membership, Pace, Role, Visibility
from roster.models.site import Site
from roster.models.user import User

__all__ = [
    "Eater",
    "Invite",
    "League",
    "LeagueLevel",
    "Membership",
    "Pace",
    "Role",
    "Site",
    "User",
    "Visibility",
]
