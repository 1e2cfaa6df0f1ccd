import pytest

from tests.support.running_site import PASSWORD


@pytest.fixture
def owner(make_user):
    return make_user("olive", password=PASSWORD)


@pytest.fixture
def moderator(make_user):
    return make_user("ada", password=PASSWORD, is_staff=True, is_superuser=True)


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.SENDS_MAIL = True
    settings.BASE_URL = "https://links.example.org"
    return mailoutbox
