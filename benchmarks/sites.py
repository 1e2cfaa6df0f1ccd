"""What differs between driving Tagtrail and driving linkding."""

import time

from benchmarks.client import Client, cookie_header, log_in


class Site:
    login_path: str
    login_field: str
    export_path: str
    row_marker: bytes

    def __init__(self, url: str, username: str, password: str, token: str) -> None:
        self.url = url.rstrip("/")
        fields = {self.login_field: username, "password": password}
        self.session = log_in(self.url + self.login_path, fields)
        self.pages = Client(self.url, cookie_header(self.session))
        self.api = Client(self.url, {"Authorization": f"Token {token}"})

    def size(self) -> int:
        return self.api.ask("/api/bookmarks/?limit=1").json()["count"]

    def import_and_wait(self, file: bytes) -> None:
        raise NotImplementedError


class Tagtrail(Site):
    login_path, login_field = "/accounts/login/", "login"
    export_path = "/export/html/"
    row_marker = b'<li id="b'

    def import_and_wait(self, file: bytes) -> None:
        reply = self.session.post(f"{self.url}/api/imports/", files={"file": ("links.html", file)})
        reply.raise_for_status()
        status = reply.json()
        while status["state"] != "done":
            if status["state"] == "failed":
                raise RuntimeError(status)
            time.sleep(0.02 + len(file) / 2e8)
            status = self.api.ask(f"/api/imports/{status['id']}/").json()


class Linkding(Site):
    login_path, login_field = "/login/", "username"
    export_path = "/settings/export"
    row_marker = b"<li data-bookmark-id="

    def import_and_wait(self, file: bytes) -> None:
        files = {"import_file": ("links.html", file)}
        reply = self.session.post(f"{self.url}/settings/import", files=files, allow_redirects=False)
        reply.raise_for_status()
