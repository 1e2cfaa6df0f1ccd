import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from recommender.evaluation import pages
from tests.recommender.communities import clubs


def write_table(path, header, rows):
    path.write_text("\n".join("\t".join(map(str, row)) for row in [header, *rows]) + "\n")


@pytest.fixture
def hetrec(tmp_path):
    posts, friendships = clubs(1, count=8)
    tags = {tag: n for n, tag in enumerate(sorted({t for post in posts for t in post.tags}), 1)}
    links = {(post.page, f"https://{post.host}/", f"On {post.tags[0]}") for post in posts}
    assignments = [(post.user, post.page, tags[tag]) for post in posts for tag in post.tags]
    write_table(tmp_path / "tags.dat", ["value", "id"], tags.items())
    write_table(tmp_path / "bookmarks.dat", ["id", "url", "title"], links)
    write_table(
        tmp_path / "user_taggedbookmarks.dat", ["userID", "bookmarkID", "tagID"], assignments
    )
    write_table(tmp_path / "user_contacts.dat", ["userID", "contactID"], friendships)
    return tmp_path


@pytest.fixture
def library(tmp_path):
    """Its owner moves on to a new topic every fifty bookmarks."""
    links = (
        f'<DT><A HREF="https://{n}.example/" ADD_DATE="{10**9 + n}" TAGS="topic{n // 50}">Page</A>'
        for n in range(400)
    )
    path = tmp_path / "library.html"
    path.write_text("<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n" + "\n".join(links) + "\n</DL>")
    return path


@pytest.fixture
def evaluate(tmp_path):
    def evaluate(experiment, path, *options):
        out, printed, progress = tmp_path / "out", StringIO(), StringIO()
        arguments = experiment, str(path), "--seeds=1", f"--out={out}", *options
        call_command("evaluate", *arguments, stdout=printed, stderr=progress)
        assert printed.getvalue() == (out / f"{experiment}.md").read_text()
        assert "seed 0" in progress.getvalue()
        return json.loads((out / f"{experiment}.json").read_text())["tables"]

    return evaluate


def recalls(table):
    return {row["Method"]: row["Recall@10"] for row in table}


def test_friends(evaluate, hetrec):
    pytest.importorskip("matplotlib")
    tables = evaluate("friends", hetrec)
    assert min(recalls(tables["members"])[method] for method in ("Tagtrail", "Thesis rule")) > 0.9
    assert recalls(tables["newcomers"])["Tagtrail"] > 0.8
    assert recalls(tables["newcomers"])["Adamic–Adar"] == 0
    assert len({row["Rule"] for row in tables["sweep"]}) == 4
    assert tables["table_3_2_published"][0]["Thesis novelty"] == 0.96
    assert (hetrec / "out" / "friends-published-by-beta.png").read_bytes().startswith(b"\x89PNG")


def test_pages(evaluate, hetrec):
    pytest.importorskip("implicit")
    found = recalls(evaluate("pages", hetrec)["pages"])
    peers = [recall for method, recall in found.items() if method.startswith("implicit")]
    assert len(peers) == 2
    assert min(found["Tagtrail"], found["Durao and Dolog"], *peers) > 3 * found["Most popular"]


def test_pages_without_the_optional_extra(evaluate, hetrec, monkeypatch):
    monkeypatch.setattr(pages, "find_spec", lambda name: None)
    assert len(evaluate("pages", hetrec)["pages"]) == 4
    assert "pip install '.[evaluate]'" in (hetrec / "out" / "pages.md").read_text()


def test_pages_of_one_library(evaluate, library):
    found = recalls(evaluate("pages", library)["pages"])
    assert found["Durao and Dolog"] > 0.5 > found["Most popular"]


def test_wrong_input_is_named(evaluate, library, tmp_path):
    (tmp_path / "notes.txt").write_text("Nothing to see.")
    for arguments, message in [
        (("friends", library), "has no friendships"),
        (("pages", tmp_path), "tags.dat"),
        (("pages", tmp_path / "absent"), "No such file"),
        (("pages", tmp_path / "notes.txt"), "bookmark"),
        (("pages", library, "--seeds=0"), "from 1 to 100 seeds"),
    ]:
        with pytest.raises(CommandError, match=message):
            evaluate(*arguments)
