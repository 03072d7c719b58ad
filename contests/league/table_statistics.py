"""Postgres plans its queries by statistics, which it renews only a minute or so after a change."""

from django.db import connection
from django.db.models import Model


def analyse(*models: type[Model]) -> None:
    """Renew them now, for tables that have just grown a great deal."""
    tables = ", ".join(model._meta.db_table for model in models)
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")
