from bookmarks import writing
from bookmarks.models import Bookmark
from common.core.batches import batched
from people.models import User


def reindex_all() -> None:
    for owner in User.objects.filter(library__size__gt=0):
        ids = (
            Bookmark.objects.filter(owner=owner).order_by("date_added").values_list("pk", flat=True)
        )
        for batch in batched(ids, writing.BATCH):
            with writing.locked(owner) as library:
                writing.update(library, list(Bookmark.objects.filter(pk__in=batch)))
