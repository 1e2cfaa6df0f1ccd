"""What to ask a site for: each route of its URL table, and each list of its admin."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from django.contrib import admin
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver, reverse
from requests import PreparedRequest, Request


class Visit(NamedTuple):
    address: str
    method: str = "GET"
    body: dict[str, Any] | None = None
    # The blank that names who asks, if it is not the drawn member.
    by: str = ""

    def __str__(self) -> str:
        return self.address if self.method == "GET" else f"{self.method} {self.address}"

    @property
    def blanks(self) -> set[str]:
        return {*re.findall(r"{(\w+)}", f"{self.address} {self.body}"), self.by} - {""}

    def request(self, values: dict[str, Any]) -> PreparedRequest:
        """Pages get a form, and the API gets JSON unless a file is sent."""
        quoted = {name: quote(str(value), safe=":") for name, value in values.items()}
        path = self.address.format_map(quoted).replace("#", "%23").replace(" ", "+")
        fields = _filled(self.body or {}, values)
        request = Request(self.method, f"http://site{path}")
        if isinstance(fields.get("file"), bytes):
            request.files = {"file": ("file", fields.pop("file"))}
        if path.startswith("/api/") and not request.files:
            request.json = fields or None
        else:
            request.data = fields
        return request.prepare()


def _filled(part: Any, values: dict[str, Any]) -> Any:
    if isinstance(part, dict):
        return {name: _filled(value, values) for name, value in part.items()}
    if isinstance(part, list):
        return [_filled(value, values) for value in part]
    if not isinstance(part, str):
        return part
    whole = values.get(part[1:-1])
    return whole if isinstance(whole, bytes) else part.format_map(values)


# Which of a sample's values fills each blank. The first rule that fits a blank wins.
_BLANKS = {
    r"(?<=/runners/){username}": "{runner}",
    r"(?<=/races/){pk}(?=/(edit|repeat|invite|link|results)/$)": "{own_race}",
    r"(?<=/races/){pk}(?=/(share|upload|posts/preview))|(?<=/track/races/){pk}": "{entered}",
    r"(?<=/races/){pk}": "{race}",
    r"(?<=/bookmarks/){pk}(?=/read|/text)": "{text}",
    r"(?<=/bookmarks/){pk}(?=/share|/save)": "{shown}",
    r"(?<=/bookmarks/){pk}|(?<=/link-checks/){pk}": "{bookmark}",
    r"(?<=/workouts/){pk}": "{workout}",
    r"(?<=/plans/){pk}": "{plan}",
    r"(?<=/rules/){pk}": "{rule}",
    r"(?<=/searches/){pk}|(?<=/bundles/){pk}": "{search}",
    r"(?<=/tags/){pk}": "{tag_id}",
    r"(?<=/posts/){key}": "{post}",
    r"{key}/{feed}": "{feed}/all",
    r"{name}": "{tag}",
    r"{token}": "{click}",
}
# Whole libraries, which `commands` times, and Django's own forms for single rows.
_LEFT_OUT = re.compile(r"/export/{|takeout|data\.zip|^/admin/")

_SEARCHES = [
    "#{tag}",
    "#{tag} #{other_tag}",
    "#{tag} or #{other_tag}",
    "#{tag} not #{other_tag}",
    "#{tag}&page=5",
    "#{tag}&sort=newest",
    "{word}",
    "{tag}",
    "{word} {other_tag}",
    "%22{phrase}%22",
    "{stem}*",
    "site:{host}",
    "not {word}",
    "{word} !unread",
    "{url}",
    "nowhere{fresh}",
]
_DRAFT = "url={url}&title={title}"
_QUERIES = {
    "/bookmarks": [
        *("", "page=100", "q=!unread", "q=!untagged", "select", "scope=everyone"),
        *(f"scope={s}&q={q}" for s in ("mine", "friends", "everyone") for q in _SEARCHES),
    ],
    "/api/search/": [f"scope={s}&q=#{{tag}}" for s in ("mine", "friends", "everyone")],
    "/api/bookmarks/": [
        *("", "q={word}", "q=#{tag}", "offset=5000", "sort=title_asc", "sort=modified_desc"),
        "modified_since={last_week}",
    ],
    "/api/bookmarks/shared/": ["", "q={word}", "q=#{tag}", "user={username}"],
    "/api/bookmarks/network/": ["", "q={word}"],
    "/api/bookmarks/check/": ["url={url}"],
    "/api/tags/complete/": ["q={letters}"],
    "/people/{username}/bookmarks/": ["", "q={word}", "q=#{tag}"],
    "/people/": ["", "q={username}"],
    "/api/people/": ["", "q={username}"],
    "/tags/": ["", "q={letters}", "sort=name"],
    "/tags/rename/": ["names={tag}"],
    "/tags/delete/": ["names={tag}"],
    "/races/": ["", "q=river", "mine=on"],
    "/report/": ["kind=bookmark&id={shown}"],
    "/suggestions/tags/": [_DRAFT],
    "/api/suggestions/tags/": [_DRAFT],
    "/suggestions/tags/related/": [
        f"scope={s}&tags={{tag}}" for s in ("mine", "friends", "everyone")
    ],
    "/api/suggestions/tags/related/": ["tags={tag}"],
    "/api/suggestions/similar/": ["url={url}"],
}


def site_visits() -> Iterator[Visit]:
    views = extract_views_from_urlpatterns(get_resolver().url_patterns)
    patterns = (
        re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", simplify_regex(str(view[1]))) for view in views
    )
    for pattern in dict.fromkeys(patterns):
        if _LEFT_OUT.search(pattern):
            continue
        queries = _QUERIES.get(pattern, [""])
        for blank, name in _BLANKS.items():
            pattern = re.sub(blank, name, pattern)
        yield from (Visit(f"{pattern}?{query}" if query else pattern) for query in queries)


def admin_visits() -> Iterator[Visit]:
    yield Visit(reverse("admin:index"))
    for model, page in admin.site._registry.items():
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        yield Visit(path)
        if page.search_fields:
            yield from (Visit(f"{path}?q={{{blank}}}") for blank in ("tag", "stranger"))
