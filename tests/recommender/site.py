"""Helpers for tests of suggestions on a site."""

from io import StringIO

from django.core.management import call_command

from bookmarks.services import save_bookmark

ASYNC, TOKIO, SERDE, BREAD, RYE = (
    f"https://{name}.example/" for name in ("async", "tokio", "serde", "bread", "rye")
)
PAGES = {
    ASYNC: ("Async book", "rust async"),
    TOKIO: ("Tokio guide", "rust async"),
    SERDE: ("Serde", "rust json"),
    BREAD: ("Plain bread", "baking"),
    RYE: ("Rye bread", "baking rye"),
}


def share(user, *urls, visibility="public", **fields):
    return [
        save_bookmark(
            owner=user,
            url=url,
            visibility=visibility,
            **{"title": PAGES[url][0], "tag_names": PAGES[url][1].split(), **fields},
        )
        for url in urls
    ]


def rebuild():
    output = StringIO()
    call_command("rebuild", stdout=output, stderr=StringIO())
    return output.getvalue()


def results(client, kind, **query):
    reply = client.get(f"/api/suggestions/{kind}/", query)
    assert reply.status_code == 200, reply.content
    return reply.json()["results"]


def reasons(client, kind, **query):
    key = "username" if kind == "friends" else "url"
    return {row[key]: row["reason"] for row in results(client, kind, **query)}
