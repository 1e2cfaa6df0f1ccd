"""A loopback stand-in for Facebook's login dialog and Graph API, written from Meta's documents.

    facebook.add_person("1", "Olive", friends=["2"])     # and she is the one at the keyboard
    facebook.fail("friends", 4)                          # the next such call is throttled
    facebook.fail("feed", TIMEOUT)                       # the post is made, but never answered

`facebook.settings` suits both Django's settings and a running site's environment.
"""

import hashlib
import hmac
import json
import secrets
import threading
from base64 import urlsafe_b64encode
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

APP_ID, APP_SECRET = "1234567890", "stand-in-app-secret"
PAGE_ID, PAGE_TOKEN = "987654321", "EAAstandinpagetoken"
VERSION = "v26.0"

# Faults that are no Graph error. With each, a post is made all the same.
TIMEOUT, EMPTY_500, HTML_502, HANG_UP = "timeout", "empty 500", "html 502", "hang up"


@dataclass
class Person:
    uid: str
    name: str
    email: str | None = None
    friends: list = field(default_factory=list)
    refuses: set = field(default_factory=set)
    uses_app: bool = True


class Refusal(Exception):
    def __init__(self, code, subcode=None, message="An error that the test asked for."):
        self.error = {"message": message, "type": "OAuthException", "code": code}
        self.error |= {"fbtrace_id": "AbC"} | ({"error_subcode": subcode} if subcode else {})


class Facebook(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {
            "FACEBOOK_APP_ID": APP_ID,
            "FACEBOOK_APP_SECRET": APP_SECRET,
            "FACEBOOK_PAGE_ID": PAGE_ID,
            "FACEBOOK_PAGE_TOKEN": PAGE_TOKEN,
            "FACEBOOK_GRAPH_URL": self.url,
            "FACEBOOK_WEB_URL": self.url,
        }
        self.people, self.tokens, self.codes = {}, {}, {}
        self.at_keyboard = None
        self.page_sizes = [2, 0, 1]  # Taken in turn: short and empty pages are not the end.
        self.posts, self.shares, self.calls = [], [], []
        self.faults = defaultdict(list)
        self.closing = threading.Event()

    def add_person(self, uid, name, **details):
        self.people[uid] = self.at_keyboard = Person(uid, name, **details)
        return self.people[uid]

    def token_for(self, uid):
        token = f"EAA{secrets.token_hex(8)}"
        self.tokens[token] = self.people[uid]
        return token

    def fail(self, edge, fault, subcode=None, *, after=0):
        """A call to `edge` gets an error code or one of the faults, `after` some good ones."""
        self.faults[edge] += [None] * after + [(fault, subcode)]

    def approve(self, dialog_url):
        """Where the login dialog sends the browser when its person continues."""
        query = dict(parse_qsl(urlsplit(dialog_url).query))
        assert query["client_id"] == APP_ID
        if query.get("auth_type") == "rerequest":
            self.at_keyboard.refuses = set()
        self.at_keyboard.refuses |= {"email", "user_friends"} - set(query["scope"].split(","))
        code = secrets.token_hex(8)
        self.codes[code] = self.at_keyboard.uid, query["redirect_uri"]
        return f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"

    def cancel(self, dialog_url):
        query = dict(parse_qsl(urlsplit(dialog_url).query))
        refusal = {"error": "access_denied", "error_reason": "user_denied", "state": query["state"]}
        return f"{query['redirect_uri']}?{urlencode(refusal)}"

    def answer(self, method, path, query):
        if path == f"/{VERSION}/oauth/access_token":
            return self._exchange(query)
        if (method, path) == ("POST", f"/{VERSION}/{PAGE_ID}/feed"):
            return self._post(query)
        person = self._person(query)
        if path == f"/{VERSION}/me":
            known = {"id": person.uid, "name": person.name, "email": person.email}
            asked = set(query["fields"].split(",")) - person.refuses
            return {name: value for name, value in known.items() if value and name in asked}
        if path == f"/{VERSION}/me/permissions":
            return {
                "data": [
                    {
                        "permission": name,
                        "status": "declined" if name in person.refuses else "granted",
                    }
                    for name in ("public_profile", "email", "user_friends")
                ]
            }
        if path == f"/{VERSION}/me/friends":
            return self._friends(person, query)
        raise Refusal(2500, message="Unknown path components.")

    def _exchange(self, query):
        uid, redirect_uri = self.codes.pop(query.get("code"), (None, None))
        sent = [query.get(name) for name in ("client_id", "client_secret", "redirect_uri")]
        if not uid or sent != [APP_ID, APP_SECRET, redirect_uri]:
            raise Refusal(100, message="Invalid verification code.")
        return {"access_token": self.token_for(uid), "token_type": "bearer", "expires_in": 5183944}

    def _person(self, query):
        token = query.get("access_token", "")
        if token not in self.tokens:
            raise Refusal(190, 467, f"Malformed access token {token}")
        proof = hmac.new(APP_SECRET.encode(), token.encode(), hashlib.sha256).hexdigest()
        if query.get("appsecret_proof") != proof:
            raise Refusal(100, message="Invalid appsecret_proof provided in the API argument.")
        return self.tokens[token]

    def _friends(self, person, query):
        def shares(one):
            return one and one.uses_app and "user_friends" not in one.refuses

        listed = [uid for uid in person.friends if shares(person) and shares(self.people.get(uid))]
        turn, start = map(int, query.get("after", "0-0").split("-"))
        end = start + self.page_sizes[turn % len(self.page_sizes)]
        reply = {
            "data": [{"id": uid} for uid in listed[start:end]],
            "summary": {"total_count": len(person.friends) + 100},
        }
        if listed:
            after = f"{turn + 1}-{end}"
            reply["paging"] = {"cursors": {"before": f"{turn}-{start}", "after": after}}
            if end < len(listed):
                following = urlencode({"limit": query["limit"], "after": after})
                reply["paging"]["next"] = f"{self.url}/{VERSION}/{person.uid}/friends?{following}"
        return reply

    def _post(self, query):
        if query.get("access_token") != PAGE_TOKEN:
            raise Refusal(190, 467, "Invalid OAuth access token.")
        post = {"message": query["message"], "link": query["link"]}
        if self.posts[-1:] == [post]:
            raise Refusal(506, message="Duplicate status message.")
        self.posts.append(post)
        return {"id": f"{PAGE_ID}_{len(self.posts)}"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        facebook, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        query = dict(parse_qsl(url.query) + parse_qsl(body))
        if url.path == f"/{VERSION}/dialog/oauth":
            onward, back = facebook.approve(self.path), facebook.cancel(self.path)
            page = f'<a href="{escape(onward)}">Continue</a> <a href="{escape(back)}">Cancel</a>'
            return self.reply(200, page, "text/html")
        if url.path in ("/dialog/share", "/sharer/sharer.php"):
            facebook.shares.append(query)
            return self.reply(200, "<h1>Share on Facebook</h1>", "text/html")
        edge = url.path.rpartition("/")[2]
        facebook.calls.append(edge)
        planned = facebook.faults[edge]
        fault, subcode = (planned and planned.pop(0)) or (None, None)
        try:
            if isinstance(fault, int):
                raise Refusal(fault, subcode)
            answer = facebook.answer(self.command, url.path, query)
        except Refusal as refusal:
            return self.reply(400, json.dumps({"error": refusal.error}))
        if fault == TIMEOUT:
            facebook.closing.wait(60)
        elif fault == EMPTY_500:
            self.reply(500, "{}")
        elif fault == HTML_502:
            self.reply(502, "<h1>Sorry, something went wrong.</h1>", "text/html")
        elif fault != HANG_UP:
            self.reply(200, json.dumps(answer))
        return None

    do_POST = do_GET

    def reply(self, status, text, content_type="application/json"):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{content_type}; charset=UTF-8")
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


def signed_request(data, secret=APP_SECRET):
    """As Meta's callbacks carry it."""
    payload = urlsafe_b64encode(json.dumps(data).encode()).rstrip(b"=")
    signature = urlsafe_b64encode(hmac.digest(secret.encode(), payload, "sha256")).rstrip(b"=")
    return f"{signature.decode()}.{payload.decode()}"


@contextmanager
def facebook_stand_in(settings=None):
    """Give it pytest-django's `settings` to point this process at it."""
    with Facebook() as facebook:
        threading.Thread(target=facebook.serve_forever, args=[0.01], daemon=True).start()
        for name, value in facebook.settings.items() if settings else ():
            setattr(settings, name, value)
        try:
            yield facebook
        finally:
            facebook.closing.set()
            facebook.shutdown()
