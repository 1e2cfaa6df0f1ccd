"""The URL table as Django has it, and as routes.toml says it should behave."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver


def _views():
    found = {}
    for view, pattern, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns):
        found.setdefault(re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", simplify_regex(pattern)), view)
    return found


VIEWS = _views()
ADMIN = [pattern for pattern in VIEWS if pattern.startswith("/admin/")]


@dataclass(frozen=True)
class Route:
    pattern: str
    reads: str = ""
    writes: str = ""
    names: str = ""
    key: str = ""
    is_entrance: bool = False
    ignores_login: bool = False

    @property
    def is_api(self):
        return hasattr(VIEWS[self.pattern], "cls")

    @property
    def methods(self):
        view = VIEWS[self.pattern]
        if not self.is_api:
            return ["get", "post"]
        served = getattr(view, "actions", None) or dir(view.cls)
        return [
            method
            for method in ("get", "post", "put", "patch", "delete")
            if method in served and method in view.cls.http_method_names
        ]

    def admits(self, method):
        return self.reads if method == "get" else self.writes or self.reads

    def path(self, blanks):
        return self.pattern.format_map({"action": "follow", "code": "0", **blanks})

    def blanks_in(self, world):
        if self.key:
            return [world.keys[self.key]]
        return [thing.blanks for thing in world.things[self.names]] if self.names else [{}]

    def paths_in(self, world):
        return [self.path(blanks) for blanks in self.blanks_in(world)]


def _listed():
    for group in tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["group"]:
        for pattern in group.pop("routes").split():
            yield Route(pattern, **group)


LISTED = list(_listed())
ROUTES = [route for route in LISTED if route.pattern in VIEWS]
