"""Keeping a file while its preview is on show."""

from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q
from django.utils import timezone

from charts.models import Box, Upload
from charts.names import tidy
from charts.sheets.limits import check_size
from charts.signals import box_opened
from charts.writes import box_write

KEPT_FOR = timedelta(days=1)
KEPT_PER_BOX = 10


def keep(box: Box, name: str, data: bytes) -> Upload:
    check_size(len(data))
    with box_write(pk=box.pk) as held:
        box_opened.send(Box, box=held)
        _delete_old(box)
        return box.uploads.create(name=tidy(name)[-255:], data=data)


def _delete_old(box: Box) -> None:
    """Any box's expired files go too, unless another write holds them: waiting could deadlock."""
    surplus = box.uploads.order_by("-at").values("pk")[KEPT_PER_BOX:]
    old = Upload.objects.filter(Q(at__lt=timezone.now() - KEPT_FOR) | Q(pk__in=surplus))
    unheld = list(old.select_for_update(skip_locked=True).values_list("pk", flat=True))
    Upload.objects.filter(pk__in=unheld).delete()


def keep_file(box: Box, file: UploadedFile) -> Upload:
    check_size(file.size or 0)
    return keep(box, file.name or "", file.read())
