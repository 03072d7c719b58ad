"""The access that a page was made for, so that an open page can tell when it has changed."""

import json

from django.contrib.auth.models import AnonymousUser

from roster.models import League, User


def access_summary(user: User | AnonymousUser, league: League | None) -> str:
    """As JSON, for static/js/access.js. Pass no league for one that this visitor cannot see."""
    role = user.roles.get(league.pk) if league and isinstance(user, User) else None
    return json.dumps({"account": user.pk, "role": role, "archived": league and league.archived})
