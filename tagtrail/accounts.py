"""A member's data across all apps: handing it over, and erasing it.

An app takes part by having a `takeout` module with `takeout(user)`, and `erase(user)` where
deleting the user's rows would not be enough.
"""

import tempfile
import zipfile
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import IO, Any

import orjson
from django.apps import apps
from django.db.models import QuerySet
from django.utils.module_loading import module_has_submodule

from bookmarks import writing
from bookmarks.takeout import erase as erase_library
from bookmarks.transfer.exporting import export_library
from common import limits
from people.models import User


def _takeout_modules() -> Iterator[tuple[str, ModuleType]]:
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "takeout"):
            yield app.label, import_module(f"{app.name}.takeout")


def all_data(user: User) -> IO[bytes]:
    """A ZIP file, which goes when it is closed."""
    limits.spend("downloads", user.pk, "10/hour")
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("library.json", "w", force_zip64=True) as library:
            library.writelines(export_library(owner=user, kind="json"))
        for label, module in _takeout_modules():
            with archive.open(f"{label}.json", "w", force_zip64=True) as part:
                part.writelines(_as_json(module.takeout(user)))
    file.seek(0)
    return file


def _as_json(data: dict[str, Any]) -> Iterator[bytes]:
    """A queryset or iterator among the values is written a row at a time."""
    yield b"{"
    for number, (name, value) in enumerate(data.items()):
        yield b"," * bool(number) + b"\n" + orjson.dumps(name) + b": "
        rows = value.iterator(200) if isinstance(value, QuerySet) else value
        if isinstance(rows, Iterator):
            yield b"["
            for position, row in enumerate(rows):
                yield b"," * bool(position) + b"\n" + orjson.dumps(row, default=str)
            yield b"]"
        else:
            yield orjson.dumps(value, default=str, option=orjson.OPT_INDENT_2)
    yield b"\n}\n"


def delete_member(user: User) -> None:
    for _, module in _takeout_modules():
        if hasattr(module, "erase"):
            module.erase(user)
    with writing.locked(user):
        # An import that was still running may have added more, and now has to wait.
        erase_library(user)
        user.delete()
