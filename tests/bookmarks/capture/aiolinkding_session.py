"""Run by an interpreter that has aiolinkding. Prints each operation's reply, as JSON."""

import asyncio
import json
import sys

from aiolinkding import async_get_client
from aiolinkding.errors import InvalidTokenError, UnknownEndpointError


async def error_of(call):
    try:
        await call
    except (InvalidTokenError, UnknownEndpointError) as error:
        return type(error).__name__


async def session(url, token):
    client, intruder = await async_get_client(url, token), await async_get_client(url, "wrong")
    bookmarks, tags = client.bookmarks, client.tags
    created = await bookmarks.async_create(
        "https://example.org/a", title="Grüße", notes="Note", tag_names=["b", "a"], shared=True
    )
    pk, all_tags = created["id"], await tags.async_get_all()
    return {
        "created": created,
        "tags": all_tags,
        "tag": await tags.async_get_single(all_tags["results"][0]["id"]),
        "found": await bookmarks.async_get_all(query="grüße", limit=5),
        "single": await bookmarks.async_get_single(pk),
        "updated": await bookmarks.async_update(pk, title="New", unread=True),
        "archive": await bookmarks.async_archive(pk),
        "archived": await bookmarks.async_get_archived(),
        "unarchive": await bookmarks.async_unarchive(pk),
        "unarchived": await bookmarks.async_get_all(),
        "profile": await client.user.async_get_profile(),
        "delete": await bookmarks.async_delete(pk),
        "deleted": await error_of(bookmarks.async_get_single(pk)),
        "wrong_token": await error_of(intruder.bookmarks.async_get_all()),
    }


print(json.dumps(asyncio.run(session(*sys.argv[1:]))))
