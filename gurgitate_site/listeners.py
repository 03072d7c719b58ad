"""The site's receivers for signals that the apps send."""

from django.dispatch import receiver

from gurgitate_site.backups.latest import last_backup
from roster.signals import site_page_opened


@receiver(site_page_opened)
def _report_backups(**_: object) -> dict[str, object]:
    return {"backup": last_backup()}
