from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "tagtrail"

    def ready(self) -> None:
        import tagtrail.celery  # noqa: F401

        autodiscover_modules("tasks")
