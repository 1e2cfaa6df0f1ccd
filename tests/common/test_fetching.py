"""Every address here is a loopback server of the test's own, or is refused before any look-up."""

import gzip
import socket
import ssl
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
import requests
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from requests_hardened import ip_filter

from common.fetching import MAX_REDIRECTS, FetchError, fetch
from tests.support.names import names

__all__ = ["names"]


def get(url, **limits):
    return fetch(url, **{"seconds": 30, "max_bytes": 1000, **limits})


def cause(url, **limits):
    with pytest.raises(FetchError) as raised:
        get(url, **limits)
    return raised.value.cause


def test_a_page_comes_with_its_status_and_type(web):
    page = get(web.serve("/a", "hello", status=403, content_type="Text/Plain"))
    assert (page.status, page.content_type, page.body) == (403, "text/plain", b"hello")


def test_nothing_is_fetched_when_fetching_is_off(web, settings):
    settings.FETCH_PAGES = False
    assert cause(web.serve("/a")) == "refused"
    assert not web.requests


@pytest.mark.parametrize("host", ["127.0.0.1", "pages.example"])
def test_a_private_address_is_refused_also_behind_a_name(web, names, settings, host):
    names.add("pages.example")
    url = f"http://{host}:{web.server_port}/a"
    assert get(url).status == 404
    settings.FETCH_LOOPBACK, settings.FETCH_PORTS = False, {web.server_port}
    assert cause(url) == "refused"
    assert web.requests == ["/a"]


@pytest.fixture
def public_name(web, names, settings, monkeypatch):
    """The guard is on, but takes one name of our server for a public one."""
    names.add("public.example")
    settings.FETCH_LOOPBACK, settings.FETCH_PORTS = False, {web.server_port}
    real = ip_filter.get_ip_address
    monkeypatch.setattr(
        ip_filter,
        "get_ip_address",
        lambda host, port, allow_loopback: real(host, port, host == "public.example"),
    )
    return f"http://public.example:{web.server_port}"


def test_a_redirect_to_a_private_address_is_refused(web, public_name):
    web.serve("/out", status=302, Location=web.serve("/secret"))
    assert cause(f"{public_name}/out") == "refused"
    assert web.requests == ["/out"]


def test_only_web_ports_are_used(web, public_name, settings):
    settings.FETCH_PORTS = {80, 443}
    assert cause(f"{public_name}/a") == "refused"
    assert cause(f"{public_name}\\@public.example/a") == "refused"
    assert not web.requests


@pytest.mark.parametrize(
    "url", ["http://wiki/start", "https://nas:5001/", "http://printer.local./", "ftp://a.example/"]
)
def test_intranet_names_and_other_schemes_are_not_even_looked_up(web, names, url):
    assert cause(url) == "refused"
    assert cause(web.serve("/out", status=301, Location=url)) == "refused"
    assert set(names.asked) == {"127.0.0.1"}


def test_a_proxy_in_the_environment_is_not_used(web, monkeypatch):
    monkeypatch.setenv("http_proxy", web.url)
    monkeypatch.setenv("no_proxy", "")
    get(web.serve("/a"))
    assert web.requests == ["/a"]


def test_redirects_are_followed_up_to_a_limit(web):
    end = web.serve("/end", "here")
    moved, lent = (web.serve(f"/{n}", status=n, Location="/end") for n in (301, 302))
    assert (get(moved).url, get(moved).moved_for_good) == (end, True)
    assert not get(lent).moved_for_good
    assert cause(web.serve("/loop", status=302, Location="/loop")) == "unreachable"
    assert web.requests.count("/loop") == MAX_REDIRECTS + 1


def test_the_size_limit_counts_unpacked_bytes(web):
    url = web.serve("/a", gzip.compress(b"a" * 5_000_000), **{"Content-Encoding": "gzip"})
    assert get(url).body == b"a" * 1000


def test_a_file_that_is_not_text_is_not_read(web):
    assert get(web.serve("/a", b"%PDF", content_type="application/pdf")).body == b""


def test_a_body_that_stalls_is_cut_at_the_time_limit(web):
    released = threading.Event()

    def stalling():
        yield b"start"
        released.wait(60)
        yield b"end"

    assert get(web.serve("/a", stalling), seconds=2).body == b"start"
    released.set()


def test_a_server_that_trickles_its_headers_is_hung_up_on(web):
    hung_up = threading.Event()

    def trickle(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            while True:
                connection.sendall(b"H")
                time.sleep(0.05)
        hung_up.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, args=[listener], daemon=True).start()
        assert cause(f"http://127.0.0.1:{listener.getsockname()[1]}/", seconds=1) == "unreachable"
        assert hung_up.wait(30)


def test_an_unknown_name_is_told_from_a_failing_resolver(web, names):
    assert cause("http://gone.example/") == "no such host"
    names.error = socket.EAI_AGAIN
    assert cause("http://gone.example/") == "unreachable"


def test_https_checks_the_certificate_against_the_name(web, names, tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=safe.example")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("safe.example")]), False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    monkeypatch.setattr(
        web, "get_request", lambda: (context.wrap_socket(web.socket.accept()[0], True), ("", 0))
    )
    names.add("safe.example", "other.example")
    web.serve("/a", "secure", **{"Content-Length": "6"})
    assert cause(f"https://safe.example:{web.server_port}/a") == "unreachable"
    monkeypatch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", str(path))
    assert get(f"https://safe.example:{web.server_port}/a").body == b"secure"
    assert cause(f"https://other.example:{web.server_port}/a") == "unreachable"
