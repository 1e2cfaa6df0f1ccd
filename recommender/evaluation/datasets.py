"""Reads a HetRec folder or an exported library, with the rules that an import applies."""

from datetime import datetime
from pathlib import Path

from bookmarks.core.formats import FormatError, read_entries
from bookmarks.core.hetrec import HetRecError, read_hetrec
from bookmarks.core.tags import listed_tags
from bookmarks.core.urls import host_of, page_of
from common.core.text import words
from recommender.core.community import Post
from recommender.evaluation.experiment import Dataset, Unsuitable

LIBRARY_OWNER = 1


def read_dataset(path: Path) -> Dataset:
    try:
        dataset = _hetrec(path) if path.is_dir() else _library(path)
    except (FormatError, HetRecError) as error:
        raise Unsuitable(str(error)) from error
    if not dataset.posts:
        raise Unsuitable(f"{path} holds no bookmarks.")
    return dataset


def _hetrec(folder: Path) -> Dataset:
    data = read_hetrec(folder)
    urls = {key: page.url for key, page in data.pages.items()}
    titles = {key: page.title for key, page in data.pages.items()}
    posts = [
        _post(post.user, post.page, post.tags, post.added, urls[post.page], titles[post.page])
        for post in data.posts
    ]
    return Dataset(folder.resolve().name, posts, data.friendships, urls, titles)


def _library(path: Path) -> Dataset:
    with path.open("rb") as file:
        usable = (entry for entry in read_entries(file) if entry.url and not entry.defect)
        entries = {page_of(entry.url): entry for entry in usable}
    return Dataset(
        path.name,
        [
            _post(LIBRARY_OWNER, page, entry.tags, entry.added, entry.url, entry.title)
            for page, entry in entries.items()
        ],
        urls={page: entry.url for page, entry in entries.items()},
        titles={page: entry.title for page, entry in entries.items()},
        descriptions={page: entry.description for page, entry in entries.items()},
    )


def _post(
    user: int, page: int, tags: list[str], added: datetime | None, url: str, title: str
) -> Post:
    time = added.timestamp() if added else 0.0
    return Post(user, page, listed_tags(tags), time, host_of(url), words(title))
