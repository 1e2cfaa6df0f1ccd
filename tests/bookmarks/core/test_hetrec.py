from datetime import UTC, datetime

import pytest

from bookmarks.core.hetrec import HetRecError, Page, Post, read_hetrec
from tests.bookmarks.transfer.samples import write_hetrec


def test_reads_posts_pages_and_each_friendship_once(tmp_path):
    data = read_hetrec(write_hetrec(tmp_path))
    assert data.pages[1] == Page("https://one.example/", "Educação")
    assert data.posts == [
        Post(8, 1, ["política", "Web Design"], datetime(2010, 11, 8, 23, 29, 22, tzinfo=UTC)),
        Post(8, 2, [], None),
        Post(9, 1, ["política"], datetime(2009, 1, 2, 3, 4, 5, tzinfo=UTC)),
    ]
    assert data.friendships == [(8, 9), (8, 10)]
    assert data.users == [8, 9, 10]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("userID\tbookmarkID\ttagID\n8\tx\t1", "line 2: bookmarkid is “x”"),
        ("userID\tbookmarkID\ttagID\n8\t1\t77", "line 2: tagid 77 is not defined"),
        ("userID,bookmarkID,tagID\n8,1,1", "no tab-separated header"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, content, cause):
    (write_hetrec(tmp_path) / "user_taggedbookmarks.dat").write_text(content)
    with pytest.raises(HetRecError, match=f"user_taggedbookmarks.dat.*{cause}"):
        read_hetrec(tmp_path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HetRecError, match=r"tags\.dat"):
        read_hetrec(tmp_path)
