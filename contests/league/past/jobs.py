"""Long imports, which the clock carries out so that they hold no request's thread."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.http import QueryDict
from django.utils import timezone

from charts.pieces.faults import RuleError
from charts.sheets.encodings import offered
from charts.sheets.reading import read_sheets
from contests.due_work import RETRY_AFTER, do_due_work
from contests.league.past.forms import reading_in
from contests.league.past.importing import AlreadyImportingError, Progress, import_results
from contests.league.past.models import ImportJob
from roster.models import League, User
from roster.notify import wake_clock
from roster.writes import league_write

logger = logging.getLogger(__name__)


def start(league: League, upload: UUID, query: QueryDict, digest: str, by: User) -> None:
    """A second click leaves the job that is running alone."""
    with league_write(league):
        if not league.box.uploads.filter(pk=upload).exists():
            raise RuleError("That file is no longer waiting. Choose it again.")
        if not ImportJob.objects.filter(upload=upload).exclude(due_at=None).exists():
            ImportJob(
                upload_id=upload,
                by=by,
                query=query.urlencode(),
                digest=digest,
                due_at=timezone.now(),
            ).save()
            wake_clock(ImportJob)


def tick() -> datetime | None:
    """Claim a job by putting off its due time, and then run it outside the league's write.

    If this process dies, nothing has been saved and the job falls due again.
    """
    claimed: list[ImportJob] = []

    def claim(job: ImportJob) -> None:
        job.due_at = timezone.now() + RETRY_AFTER
        job.save(update_fields=["due_at"])
        claimed.append(job)

    soonest = do_due_work(ImportJob, "upload__box", claim, always_soon=True)
    for job in claimed:
        _run(job)
    return soonest


def _run(job: ImportJob) -> None:
    stored = ImportJob.objects.filter(pk=job.pk, due_at__isnull=False)  # Unless another ended it.
    try:
        with _progress_of(job) as progress, transaction.atomic():
            summary = _import(job, progress)
            stored.update(due_at=None, percent=100, summary=summary)
    except AlreadyImportingError:
        pass  # It falls due again.
    except RuleError as error:
        stored.update(due_at=None, error=str(error.faults[0]))
    except Exception:
        logger.exception("%r failed.", job)
        stored.update(due_at=None, error="The site had a problem, so nothing was imported.")


def _import(job: ImportJob, progress: Progress) -> str:
    upload, query = job.upload, QueryDict(job.query)
    sheets = read_sheets(upload.name, bytes(upload.data), offered(query.get("encoding")))
    progress(10)
    plan = import_results(
        upload.box.league, sheets, reading_in(query), job.by, shown=job.digest, progress=progress
    )
    return plan.summary()


@contextmanager
def _progress_of(job: ImportJob) -> Iterator[Progress]:
    """Reports on a second connection, since the import's own writes show only at its commit."""
    update = (
        f"UPDATE {ImportJob._meta.db_table} SET percent = %s, due_at = %s"
        " WHERE upload_id = %s AND percent < %s AND due_at IS NOT NULL"
    )
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as other:

        def report(percent: int) -> None:
            with other.cursor() as cursor:
                cursor.execute(update, [percent, timezone.now() + RETRY_AFTER, job.pk, percent])

        yield report
