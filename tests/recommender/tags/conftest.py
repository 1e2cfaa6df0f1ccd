import pytest

from recommender.tasks import start_rebuild


@pytest.fixture
def rebuild(run_jobs):
    def rebuild():
        start_rebuild()
        run_jobs()

    return rebuild


@pytest.fixture
def crowd(make_user, save):
    """Three members who have each saved, in public, two pages on each of two topics."""
    members = [make_user(name) for name in ("ana", "ben", "cai")]
    for member in members:
        for page, tags in enumerate(["javascript jquery ajax", "tea oolong"] * 2):
            save(member, tags, url=f"https://crowd.example/{page}", visibility="public")
    return members


@pytest.fixture
def suggest(api):
    """Each suggested tag with its reason, best first."""

    def suggest(user, **draft):
        reply = api(user).get("/api/suggestions/tags/", draft)
        assert reply.status_code == 200, reply.content
        return {row["tag"]: row["reason"] for row in reply.json()["results"]}

    return suggest
