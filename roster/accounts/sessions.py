"""Django's sessions in the database, read with a compiled query, since every request reads one."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from charts.queries import compiled


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if stored := _unexpired(self.session_key, timezone.now()):
            return self.decode(stored[0])
        return super().load()  # It forgets a key that has no session.


@compiled
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session, str]:
    sessions = Session.objects.filter(session_key=key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)
