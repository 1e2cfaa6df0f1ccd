import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bookmarks.core.formats.reading import MAX_MEGABYTES
from bookmarks.services import save_bookmark
from bookmarks.transfer import services
from tests.bookmarks.transfer.samples import link, netscape, numbered_links

FILE = netscape(link("https://example.com/", 'PRIVATE="0"'), link("place:x", title="&lt;b&gt;Q"))
POLL = {"HX-Request": "true"}


def upload(content=FILE):
    return SimpleUploadedFile("links.html", content.encode())


def test_upload_progress_report_and_undo(visit, owner, finish):
    client = visit(owner)
    address = client.post(reverse("import"), {"file": upload()}).url
    assert "<progress" in client.get(address).text
    assert client.get(address, headers=POLL).text.strip().startswith("<div hx-get")
    source = finish(owner.imports.get())
    assert client.get(address, headers=POLL)["HX-Refresh"] == "true"
    report = client.get(address).text
    assert "Imported 1 bookmark." in report
    assert "&lt;b&gt;Q" in report
    assert reverse("page_text") in report
    assert "links.html" in client.get(reverse("import")).text
    client.post(reverse("import_undo", args=[source.pk]))
    finish(source)
    assert "was undone" in client.get(address).text
    assert not owner.bookmarks.exists()


@pytest.mark.parametrize(("content", "message"), [("", "is empty"), ("x" * 11, "than 250 MB")])
def test_a_refused_upload_keeps_the_form(visit, owner, monkeypatch, content, message):
    monkeypatch.setattr(services, "MAX_BYTES", 10)
    sent = {"file": upload(content), "keep_visibility": "on"}
    response = visit(owner).post(reverse("import"), sent)
    assert message in response.context["form"].errors["file"][0]
    assert " checked" in response.text
    assert not owner.imports.exists()


def test_the_report_pages_and_filters_in_a_fixed_number_of_queries(visit, owner, imported):
    client, counts = visit(owner), []
    for repeats in (2, 80):
        source = imported(netscape(link("place:x"), link("https://example.com/") * repeats))
        with CaptureQueriesContext(connection) as queries:
            page = client.get(source.get_absolute_url(), {"outcome": "merged"}).context["page"]
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert [remark.position for remark in page.items] == list(range(3, 53))
    assert page.next == "?outcome=merged&page=2"


def test_an_import_is_its_owners_alone(visit, api, imported, friend):
    source = imported(FILE)
    assert visit(friend).get(source.get_absolute_url()).status_code == 404
    assert visit(friend).post(reverse("import_undo", args=[source.pk])).status_code == 404
    assert visit(None).get(source.get_absolute_url()).status_code == 302
    client, address = api(friend), f"/api/imports/{source.pk}/"
    assert client.get("/api/imports/").json()["results"] == []
    assert client.get(address).status_code == client.get(f"{address}remarks/").status_code == 404
    assert client.post(f"{address}undo/").status_code == 404
    assert api(None).get(address).status_code == 401


def test_the_api_imports_reports_and_undoes(api, owner, finish):
    client = api(owner)
    sent = {"file": upload(), "keep_visibility": "true"}
    response = client.post("/api/imports/", sent, format="multipart")
    assert (response.status_code, response.json()["state"]) == (202, "reading")
    address = f"/api/imports/{response.json()['id']}/"
    source = finish(owner.imports.get())
    expected = {"state": "done", "added": 1, "skipped": 1, "percent": 100}
    assert client.get(address).json().items() >= expected.items()
    assert owner.bookmarks.get().visibility == "public"
    (remark,) = client.get(f"{address}remarks/").json()["results"]
    assert (remark["position"], remark["outcome"], remark["url"]) == (2, "skipped", "place:x")
    assert client.post(f"{address}undo/").json()["state"] == "undoing"
    finish(source)
    assert client.post(f"{address}undo/").json()["state"] == "undone"
    assert "file" in client.post("/api/imports/", {}, format="multipart").json()


@pytest.mark.parametrize("kind", ["html", "json", "csv"])
def test_an_export_streams_only_ones_own_bookmarks(visit, api, owner, friend, kind):
    save_bookmark(owner=owner, url="https://mine.example/")
    save_bookmark(owner=friend, url="https://theirs.example/", visibility="public")
    page = visit(owner).get(reverse("export_file", args=[kind]))
    content = b"".join(page.streaming_content)
    assert b"mine.example" in content
    assert b"theirs.example" not in content
    assert page["Content-Disposition"].startswith('attachment; filename="tagtrail-olive-')
    reply = api(owner).get(f"/api/export/{kind}/", headers={"Accept": page["Content-Type"]})
    assert b"".join(reply.streaming_content) == content
    packed = api(owner).get(f"/api/export/{kind}/", headers={"Accept-Encoding": "gzip"})
    assert packed["Content-Encoding"] == "gzip"
    assert gzip.decompress(b"".join(packed.streaming_content)) == content
    assert api(None).get(f"/api/export/{kind}/").status_code == 401


def test_an_empty_or_unknown_export(visit, api, owner, imported):
    assert json.loads(b"".join(api(owner).get("/api/export/json/").streaming_content)) == []
    assert api(owner).get("/api/export/pdf/").status_code == 404
    assert "nothing to export" in visit(owner).get(reverse("export")).text
    imported(numbered_links(2))
    assert "library of 2 bookmarks" in visit(owner).get(reverse("export")).text


def test_a_request_that_is_far_too_large_is_told_the_real_limit(api, owner):
    reply = api(owner).post("/api/imports/", CONTENT_LENGTH=str(10**9))
    assert (reply.status_code, f"{MAX_MEGABYTES} MB" in reply.json()["detail"]) == (413, True)
