import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("charts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="change",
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
            model_name="chart",
            name="box",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="charts", to="charts.box"
            ),
        ),
        migrations.AddField(
            model_name="food",
            name="box",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="foods", to="charts.box"
            ),
        ),
        migrations.AddField(
            model_name="food",
            name="push",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="foods",
                to="charts.chart",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="box",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="charts.box"
            ),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["box", "-id"], name="charts_chan_box_id_57ddc7_idx"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(
                fields=["box", "kind", "subject_id"], name="charts_chan_box_id_2188cd_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="chart",
            constraint=models.UniqueConstraint(
                models.F("box"),
                models.F("kind"),
                django.db.models.functions.text.Lower("name"),
                name="one_chart_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="food",
            constraint=models.UniqueConstraint(
                models.F("box"), django.db.models.functions.text.Lower("name"), name="one_food_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="food",
            constraint=models.CheckConstraint(
                condition=models.Q(("minutes__range", (2, 30))), name="contest_length"
            ),
        ),
    ]
