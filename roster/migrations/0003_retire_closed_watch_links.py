from django.apps.registry import Apps
from django.db import migrations

from roster.models.league import new_token


def retire_links(apps: Apps, _schema_editor: object) -> None:
    """A members-only league's old watch link must not work again if the league reopens."""
    for league in apps.get_model("roster", "League").objects.filter(visibility="members"):
        league.watch_token = new_token()
        league.save(update_fields=["watch_token"])


class Migration(migrations.Migration):
    dependencies = [("roster", "0002_account_name_keys")]

    operations = [migrations.RunPython(retire_links, migrations.RunPython.noop)]
