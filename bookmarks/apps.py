from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.urls import register_converter

from bookmarks.converters import PageConverter
from bookmarks.search.schema import ensure_index


class BookmarksConfig(AppConfig):
    name = "bookmarks"

    def ready(self) -> None:
        post_migrate.connect(ensure_index, sender=self)
        register_converter(PageConverter, "page")
