import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
        ("roster", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="league",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="contests",
                to="roster.league",
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="made_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="draw",
            name="by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="draw",
            name="contest",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="draws",
                to="contests.contest",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="contest",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="contests.contest",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="eater",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="roster.eater",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="manager",
            field=models.ForeignKey(
                db_index=False,
                help_text="May draw for this seat.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="draw",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="draws",
                to="contests.entry",
            ),
        ),
        migrations.AddField(
            model_name="odds",
            name="contest",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="odds",
                to="contests.contest",
            ),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                fields=["league", "stage", "date"], name="contests_co_league__c5bb91_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                fields=["league", "-ended_at", "-id"], name="contests_co_league__eb23b0_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                condition=models.Q(("stage__in", ("locked", "running"))),
                fields=["stage"],
                name="contests_in_play",
            ),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="contests_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.UniqueConstraint(
                models.F("league"), models.F("form_key"), name="one_contest_per_form"
            ),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("stage__in", ["scheduled", "void"]),
                    models.Q(("chart_set__isnull", False), ("secret_seed__isnull", False)),
                    _connector="OR",
                ),
                name="sealed_before_play",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("seat"), name="one_eater_per_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("eater"), name="one_seat_per_eater"
            ),
        ),
        migrations.AddConstraint(
            model_name="draw",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("number"), name="one_card_per_draw"
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="draw",
            trigger=pgtrigger.compiler.Trigger(
                name="no_undo",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="02984e49b5a839f23cced7047d9c679853b605ac",
                    operation="UPDATE",
                    pgid="pgtrigger_no_undo_4fbb3",
                    table="contests_draw",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="odds",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("drawn"), name="one_price_per_moment"
            ),
        ),
    ]
