from django.apps.registry import Apps
from django.db import migrations, models

import roster.accounts.names


def give_keys(apps: Apps, _schema_editor: object) -> None:
    """Of two accounts that look alike the older gets the key. Both can still sign in."""
    accounts = apps.get_model("roster", "User").objects
    newest_first = accounts.filter(is_active=True).order_by("-pk").values_list("pk", "username")
    holders = {roster.accounts.names.name_key(name): pk for pk, name in newest_first}
    for key, pk in holders.items():
        accounts.filter(pk=pk).update(name_key=key)


class Migration(migrations.Migration):
    dependencies = [
        ("roster", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="name_key",
            field=models.TextField(
                editable=False,
                help_text="Keeps out look-alikes. Empty once deleted, or if an older account has the key.",
                null=True,
                unique=True,
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken."},
                max_length=150,
                unique=True,
                validators=[roster.accounts.names.validate_name],
            ),
        ),
        migrations.RunPython(give_keys, migrations.RunPython.noop),
    ]
