import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Connection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "uid",
                    models.CharField(max_length=191, unique=True, verbose_name="app-scoped id"),
                ),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Reading friends"),
                            ("synced", "Up to date"),
                            ("refused", "Friends not shared"),
                            ("expired", "Needs reconnecting"),
                            ("delayed", "Waiting for Facebook"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("synced_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="FacebookFriend",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="connection",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="facebook",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="facebookfriend",
            name="connection",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="facebook.connection",
            ),
        ),
        migrations.AddField(
            model_name="facebookfriend",
            name="friend",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="facebook.connection",
            ),
        ),
        migrations.AddConstraint(
            model_name="facebookfriend",
            constraint=models.UniqueConstraint(
                fields=("connection", "friend"), name="one_facebook_friend"
            ),
        ),
    ]
