import pytest

from bookmarks.models import Bookmark, PageText
from bookmarks.transfer.models import Batch, Import
from tests.support.recount import assert_all_adds_up


@pytest.fixture
def admin(visit, make_user):
    return visit(make_user("ada", is_superuser=True, is_staff=True))


def test_page_text_goes_only_with_its_bookmark(admin, save, owner):
    bookmark = save(owner, "a", visibility="public")
    PageText.objects.create(bookmark=bookmark, text="words")
    for model, status in (("pagetext", 403), ("bookmark", 302)):
        reply = admin.post(f"/admin/bookmarks/{model}/{bookmark.pk}/delete/", {"post": "yes"})
        assert reply.status_code == status
    assert not Bookmark.objects.exists()
    assert_all_adds_up()


def test_a_batch_goes_only_with_its_import(admin, owner):
    batch = Batch.objects.create(source=Import.objects.create(owner=owner), number=0)
    for path, status in ((f"batch/{batch.pk}", 403), (f"import/{batch.source_id}", 302)):
        assert admin.post(f"/admin/transfer/{path}/delete/", {"post": "yes"}).status_code == status
    assert not Batch.objects.exists()


def test_notes_and_page_text_are_not_shown(admin, save, owner):
    bookmark = save(owner, title="Shown", notes="hidden-words")
    PageText.objects.create(bookmark=bookmark, text="hidden-words")
    for model in ("bookmark", "pagetext"):
        page = admin.get(f"/admin/bookmarks/{model}/{bookmark.pk}/change/").text
        assert "Shown" in page
        assert "hidden-words" not in page
