"""How forms and static files reach a page."""

import hashlib
from functools import cache, cached_property
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@cache
def _version(name: str) -> str:
    # Style sheets name fonts by their bare address, and a preload has to match it.
    if name.endswith(".woff2") or not (path := finders.find(name)):
        return ""
    return f"?v={hashlib.sha256(Path(path).read_bytes()).hexdigest()[:8]}"


class VersionedStorage(StaticFilesStorage):
    """An address changes with its file, so browsers can keep each one for good."""

    @cached_property
    def _urls(self) -> dict[str | None, str]:
        return {}

    def url(self, name: str | None) -> str:
        if name not in self._urls:
            self._urls[name] = super().url(name) + _version(name or "")
        return self._urls[name]
