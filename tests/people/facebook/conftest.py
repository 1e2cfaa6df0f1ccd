import pytest
from allauth.socialaccount.models import SocialAccount

from people.encryption import encrypt
from people.facebook import connections
from tests.support.graph import facebook_stand_in


@pytest.fixture
def facebook(settings):
    with facebook_stand_in(settings) as facebook:
        yield facebook


@pytest.fixture
def connect(facebook):
    """Connects a member, whose id at Facebook is their username."""

    def connect(user, **details):
        uid = facebook.add_person(user.username, user.name, **details).uid
        SocialAccount.objects.get_or_create(user=user, provider="facebook", uid=uid)
        connections.connect(user=user, uid=uid, encrypted_token=encrypt(facebook.token_for(uid)))

    return connect
