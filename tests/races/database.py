"""A journal of what each connection commits, and copies of the tables to go back to."""

from django.db import connection

_JOURNAL = """
CREATE SCHEMA races;
CREATE UNLOGGED TABLE races.journal (pid int, name text, verb text);
CREATE FUNCTION races.note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_TABLE_NAME = 'roster_user' AND to_jsonb(OLD) - 'last_login' = to_jsonb(NEW) - 'last_login'
    THEN
        INSERT INTO races.journal VALUES (pg_backend_pid(), TG_TABLE_NAME, 'SIGN IN');
    ELSIF OLD IS DISTINCT FROM NEW THEN
        INSERT INTO races.journal VALUES (pg_backend_pid(), TG_TABLE_NAME, TG_OP);
    END IF;
    RETURN NULL;
END $$;
"""
_TRIGGER = """
CREATE TRIGGER journal AFTER INSERT OR UPDATE OR DELETE ON {} FOR EACH ROW
EXECUTE FUNCTION races.note();
"""


def sql(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


def tables():
    return connection.introspection.django_table_names(only_existing=True)


def start_journal():
    sql(_JOURNAL + "".join(map(_TRIGGER.format, tables())))


def stop_journal():
    sql("DROP SCHEMA IF EXISTS races CASCADE")


def drop_copies():
    sql("DROP SCHEMA copies CASCADE")


def committed_by(pid):
    """How many rows a connection has changed for good, by table and verb."""
    rows = sql("SELECT name, verb, count(*) FROM races.journal WHERE pid = %s GROUP BY 1, 2", pid)
    return {(table, verb): count for table, verb, count in rows}


def is_waiting(pid):
    return sql("SELECT pg_blocking_pids(%s) <> '{}'", pid)[0][0]


def copy_aside(copy):
    sql("CREATE SCHEMA IF NOT EXISTS copies")
    sql("".join(f'CREATE UNLOGGED TABLE copies."{copy} {t}" AS TABLE {t};' for t in tables()))
    sql("DELETE FROM races.journal")


def restore(copy, *, everything=False):
    """Put back the tables that the journal names. A replica runs no triggers and checks no keys."""
    names = (
        tables() if everything else [t for (t,) in sql("SELECT DISTINCT name FROM races.journal")]
    )
    refills = (f'DELETE FROM {t}; INSERT INTO {t} TABLE copies."{copy} {t}";' for t in names)
    as_replica = "SET LOCAL session_replication_role = replica;"
    sql("".join([as_replica, *refills, "DELETE FROM races.journal"]))
