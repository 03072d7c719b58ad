from roster.models.eater import Eater
from roster.models.league import League, Membership, Pace, Role, Visibility
from roster.models.user import User

__all__ = ["Eater", "League", "Membership", "Pace", "Role", "User", "Visibility"]
