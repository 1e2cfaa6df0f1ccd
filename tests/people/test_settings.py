import orjson
import pytest

from people import ties
from people.takeout import takeout
from people.tokens import create_token, digest

FORM = {"default_visibility": "public", "units": "imperial", "display_name": "Olive O."}


def test_settings_are_saved_as_people_type_them(visit, owner):
    visit(owner).post("/settings/", FORM | {"time_zone": " america/new york "})
    owner.refresh_from_db()
    assert (owner.name, owner.units, owner.time_zone) == (
        "Olive O.",
        "imperial",
        "America/New_York",
    )


def test_a_wrong_setting_saves_nothing_and_keeps_the_text(visit, owner):
    page = visit(owner).post("/settings/", FORM | {"time_zone": "Mars/Olympus"})
    assert "is not a time zone" in page.text
    assert page.text.count("Olive O.") == 1
    owner.refresh_from_db()
    assert owner.default_visibility == "private"


def test_the_api_changes_settings_and_nothing_else(api, owner):
    changes = {"bio": "Hi", "is_staff": True, "username": "root"}
    reply = api(owner).patch("/api/user/settings/", changes).json()
    owner.refresh_from_db()
    assert (reply["bio"], owner.username, owner.is_staff) == ("Hi", "olive", False)
    assert owner.shares_clicks
    assert "time_zone" in api(owner).patch("/api/user/settings/", {"time_zone": "?"}).json()
    assert api(owner).patch("/api/user/settings/", {}).status_code == 200


def test_the_profile_has_what_linkdings_clients_read(api, owner):
    profile = api(owner).get("/api/user/profile/").json()
    words = "theme bookmark_date_display bookmark_link_target web_archive_integration tag_search"
    flags = "enable_sharing enable_public_sharing enable_favicons display_url permanent_notes"
    assert {type(profile[name]) for name in words.split()} == {str}
    assert {type(profile[name]) for name in flags.split()} == {bool}
    assert (profile["enable_sharing"], profile["search_preferences"]) == (True, {})
    assert profile["version"] == api(None).get("/health").json()["version"]


@pytest.mark.parametrize(
    "path",
    [
        *(f"/settings/{tab}" for tab in ("", "security/", "tokens/", "invitations/", "data/")),
        "/accounts/email/",
        "/accounts/2fa/",
        "/accounts/password/change/",
    ],
)
def test_settings_pages_are_for_members(visit, owner, path):
    assert 'aria-label="Settings"' in visit(owner).get(path).text
    assert visit(None).get(path).url.startswith("/accounts/login/")


def test_takeout_has_their_own_data_and_no_secrets(owner, friend, stranger):
    key = create_token(user=owner, name="Phone")
    ties.block(user=stranger, other=owner)
    data = takeout(owner)
    assert (data["friends"], data["api_tokens"][0]["name"]) == (["fred"], "Phone")
    text = orjson.dumps(data).decode()
    assert not [secret for secret in (digest(key), owner.password, '"sam"') if secret in text]
    assert takeout(stranger)["blocked"] == ["olive"]
