import subprocess

from django.db import connection

from gurgitate_site.backups.database import Database
from gurgitate_site.postgres import programs
from tests.gurgitate_site.commands import refusal
from tests.rig.server import current_database_url


def described(database):
    """Its whole schema, and what migrating puts in its tables."""
    command = [programs.find() / "pg_dump", "--schema-only", database.address]
    schema = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    with database.connect() as session:
        applied = session.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
        models = set(session.execute("SELECT app_label, model FROM django_content_type"))
    return [line for line in schema.splitlines() if not line.startswith("\\")], applied, models


def test_a_new_database_is_just_what_djangos_own_migrating_makes(spare):
    url = current_database_url().replace(f"/{connection.settings_dict['NAME']}?", "/spare?")
    assert "nowhere" in refusal("export", "nowhere", "roster", DATABASE_URL=url)
    schema, *rows = described(spare)
    assert "CREATE TABLE public.contests_draw (" in schema
    assert (schema, *rows) == described(Database.current())
