"""Keeping a file while its preview is on show."""

from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from charts.models import Box, Upload
from charts.names import tidy
from charts.sheets.limits import check_size

KEPT_FOR = timedelta(days=1)
KEPT_PER_BOX = 10


def keep(box: Box, name: str, data: bytes) -> Upload:
    check_size(len(data))
    Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    Upload.objects.filter(pk__in=box.uploads.order_by("-at").values("pk")[KEPT_PER_BOX:]).delete()
    return box.uploads.create(name=tidy(name)[-255:], data=data)


def keep_file(box: Box, file: UploadedFile) -> Upload:
    check_size(file.size or 0)
    return keep(box, file.name or "", file.read())
