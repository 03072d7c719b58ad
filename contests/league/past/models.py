from django.db import models

from charts.models import Upload
from roster.models import User


class ImportJob(models.Model):
    """An order to import a file of results that is too long to load within a request."""

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    query = models.TextField(help_text="How to read the file, as in the address of its preview.")
    digest = models.CharField(max_length=64, help_text="Of the plan that the preview showed.")
    due_at = models.DateTimeField(null=True, help_text="None once it has ended.")
    percent = models.PositiveSmallIntegerField(default=0)
    summary = models.TextField(blank=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"The import of {self.upload}"
