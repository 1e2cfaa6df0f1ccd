import io
import json

import pytest
from django.core.management import CommandError, call_command

from bookmarks.models import Bookmark
from people.models import Friendship, User
from tests.bookmarks.transfer.samples import link, netscape, write_hetrec
from tests.support.running_site import new_site


def run(*arguments):
    """Returns what a command prints to a terminal that knows only ASCII."""
    out = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.buffer.getvalue().decode()


@pytest.fixture
def file(tmp_path):
    content = netscape(link("https://a.example/", 'PRIVATE="0"', "Café"), link("?x", "", "é\x9b"))
    (tmp_path / "links").write_bytes(content.encode())
    return tmp_path / "links"


def test_import_reports_and_export_writes_utf_8(owner, file):
    skipped, summary = run("import_bookmarks", file, "--user=Olive").splitlines()
    assert skipped.startswith("Entry 2 skipped:")
    assert "x9b" not in skipped
    assert summary.startswith("Read 2 entries (Netscape HTML): 1 added")
    (exported,) = json.loads(run("export_bookmarks", "--user=olive", "--format=json"))
    assert (exported["title"], exported["visibility"]) == ("Café", "private")


def test_failures_are_sentences(owner, file):
    with pytest.raises(CommandError, match="no member named 'nobody'"):
        run("import_bookmarks", file, "--user=nobody")
    with pytest.raises(CommandError, match="No such file"):
        run("import_bookmarks", file.with_name("missing"), "--user=olive")
    with pytest.raises(CommandError, match=r"Cannot read .*tags\.dat"):
        run("load_hetrec", file.parent)
    file.write_text(netscape())
    with pytest.raises(CommandError, match="No links were found"):
        run("import_bookmarks", file, "--user=olive")


def test_load_hetrec_makes_members_friends_and_public_bookmarks_once(db, tmp_path):
    assert "3 members, 2 friendships and 3 bookmarks" in run("load_hetrec", write_hetrec(tmp_path))
    assert "and 0 bookmarks" in run("load_hetrec", tmp_path)
    bookmark = Bookmark.objects.get(owner__username="u8", title="Educação")
    assert (bookmark.tag_names, bookmark.date_added.year) == (["política", "web-design"], 2010)
    assert set(Bookmark.objects.values_list("visibility", "may_fetch")) == {("public", False)}
    assert Friendship.objects.count() == 4
    assert not any(user.has_usable_password() for user in User.objects.all())


def test_load_hetrec_leaves_a_real_member_alone(make_user, tmp_path):
    make_user("U8", password="a real password")
    with pytest.raises(CommandError, match="U8, which a real member has"):
        run("load_hetrec", write_hetrec(tmp_path))
    assert not Bookmark.objects.exists()


def test_commands_work_on_a_new_data_folder_with_no_worker(tmp_path, file):
    with new_site(tmp_path) as site:
        site.command("load_hetrec", write_hetrec(tmp_path))
        site.command("import_bookmarks", file, "--user=u10", "--keep-visibility")
        exported = site.command("export_bookmarks", "--user=u10", "--format=json").stdout
    assert [bookmark["visibility"] for bookmark in json.loads(exported)] == ["public"]
