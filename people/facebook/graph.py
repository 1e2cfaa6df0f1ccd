"""The one door to Facebook's Graph API. No error that leaves it quotes a token."""

import hashlib
import hmac
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import facebook
import requests
from django.conf import settings

from common.logs import without_secrets

T = TypeVar("T")

FRIENDS_A_PAGE = 500
MAX_PAGES = 200


class GraphError(Exception):
    """Unless it is an `Unanswered`, Facebook did not do what was asked."""

    def __init__(self, message: str, code: int | None = None, subcode: int | None = None) -> None:
        super().__init__(message)
        self.code, self.subcode = code, subcode


class DeadToken(GraphError):
    @property
    def app_was_removed(self) -> bool:
        return self.subcode == 458


class NotPermitted(GraphError):
    pass


class Throttled(GraphError):
    @property
    def wait(self) -> timedelta:
        # Budgets are counted over a rolling hour, but a policy block lasts longer.
        return timedelta(hours=24 if self.code == 368 else 1)

    @property
    def is_app_wide(self) -> bool:
        return self.code in (4, 341)


class Duplicate(GraphError):
    """The Page has this very post already."""


class Unanswered(GraphError):
    """A time-out or a passing fault. A read can be tried again; a post may have gone through."""


# Throttling and dead tokens share a type and an HTTP status, so only the code tells them apart.
_ERRORS: dict[int | None, type[GraphError]] = {
    **dict.fromkeys((102, 190), DeadToken),
    **dict.fromkeys((3, 10, *range(200, 300)), NotPermitted),
    **dict.fromkeys((4, 17, 32, 341, 368, 613, 80001), Throttled),
    **dict.fromkeys((None, 1, 2), Unanswered),
    506: Duplicate,
}


def read_profile(token: str) -> dict[str, str]:
    """`id` and `name`, and `email` if there is one and it was granted."""

    def read(graph: facebook.GraphAPI) -> dict[str, str]:
        reply = graph.get_object("me", fields="id,name,email")
        return {"id": reply["id"]} | {key: reply[key] for key in ("name", "email") if key in reply}

    return _ask(read, token, settings.FACEBOOK_APP_SECRET)


def read_friend_uids(token: str) -> set[str]:
    """The friends who use this app and share their list too: all of them, or an error."""

    def read(graph: facebook.GraphAPI) -> set[str]:
        # Without the permission the list may just be empty, like that of someone with no friends.
        if "user_friends" not in graph.get_permissions("me"):
            raise NotPermitted("The list of friends is not shared.")
        uids: set[str] = set()
        query: dict[str, Any] = {"fields": "id", "limit": FRIENDS_A_PAGE}
        for _ in range(MAX_PAGES):
            page = graph.get_connections("me", "friends", **query)
            uids.update(friend["id"] for friend in page["data"])
            # A short or empty page is not the end. Only the link's query is used, so the token
            # goes to no other host.
            if not (following := page.get("paging", {}).get("next")):
                return uids
            query = dict(parse_qsl(urlsplit(following).query))
        raise GraphError(f"The list of friends did not end after {MAX_PAGES} pages.")

    return _ask(read, token, settings.FACEBOOK_APP_SECRET)


def page_is_configured() -> bool:
    return bool(settings.FACEBOOK_PAGE_ID)


def post_to_page(*, message: str, link: str) -> str:
    """Post to the operator's Page, and return the post's id.

    Facebook has no idempotency key, so this never retries: after `Unanswered`, look at the Page.
    """
    if not page_is_configured():
        raise NotPermitted("Set FACEBOOK_PAGE_ID and FACEBOOK_PAGE_TOKEN to post to a Page.")

    def post(graph: facebook.GraphAPI) -> str:
        return graph.put_object(settings.FACEBOOK_PAGE_ID, "feed", message=message, link=link)["id"]

    return _ask(post, settings.FACEBOOK_PAGE_TOKEN, settings.FACEBOOK_PAGE_APP_SECRET)


class _Session(requests.Session):
    """What facebook-sdk lacks: a base address, the app-secret proof and a look at the status."""

    def __init__(self, token: str, secret: str) -> None:
        super().__init__()
        proof = hmac.new(secret.encode(), token.encode(), hashlib.sha256).hexdigest()
        self.params = {"appsecret_proof": proof} if secret else {}

    def request(self, method: str, url: str, **options: Any) -> requests.Response:  # type: ignore[override]
        url = f"{settings.FACEBOOK_GRAPH_URL}/{url.removeprefix(facebook.FACEBOOK_GRAPH_URL)}"
        response = super().request(method, url, allow_redirects=False, **options)
        if response.status_code != 200 and b'"error"' not in response.content:
            raise Unanswered(f"Facebook answered with status {response.status_code}.")
        return response


def _ask(call: Callable[[facebook.GraphAPI], T], token: str, secret: str) -> T:
    with _Session(token, secret) as session:
        graph = facebook.GraphAPI(token, timeout=settings.FACEBOOK_TIMEOUT, session=session)
        # Its constructor refuses every version after 3.1.
        graph.version = settings.FACEBOOK_GRAPH_VERSION
        try:
            return call(graph)
        except facebook.GraphAPIError as error:
            kind = _ERRORS.get(error.code, GraphError)
            message = without_secrets(str(error.message).replace(token, "[hidden]"))
            subcode = error.result["error"].get("error_subcode") if error.code else None
            raise kind(f"Facebook said: {message}", error.code, subcode) from None
        except requests.RequestException as error:
            # Its own text quotes the address, and with it the token.
            raise Unanswered(f"Facebook did not answer: {type(error).__name__}.") from None
        except (AttributeError, KeyError, TypeError):
            raise Unanswered("Facebook's answer had an unexpected shape.") from None
