"""What counts as an address, and when two addresses are one page."""

import hashlib
import re
from contextlib import suppress
from datetime import datetime
from urllib.parse import unquote

MAX_URL_LENGTH = 8192
LINKABLE_SCHEMES = frozenset(
    {"http", "https", "ftp", "ftps", "mailto", "gopher", "gemini", "magnet"}
)

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.I | re.A)
_WEB = re.compile(
    r"(https?)://([^/?#\\]*@)?([^/?#\\]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.I | re.S
)
_HOST_AND_PORT = re.compile(r"(\[[0-9a-f:.]+\]|[^\s:@\[\]<>\"^|{}`,]+)(?::(\d{0,5}))?", re.I)
_WITHOUT_SCHEME = re.compile(
    r"(?://)?(?:[\w-]+(?:\.[\w-]+)+\.?(?::\d+)?|(?!tel:|sms:)[\w-]+:\d{1,5}|localhost)(?:[/?#]|$)"
)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_TRACKING = re.compile(
    r"(?:utm_\w+|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|twclid|igshid|mc_[ce]id"
    r"|_hsenc|_hsmi|mkt_tok)(?:=|$)",
    re.I,
)
# Escapes of letters, digits, spaces and non-ASCII mean the same either way; "%2F" and "/" do not.
_ESCAPES = re.compile(
    r"(?:%(?:[89a-f][0-9a-f]|2[07-9de]|3[0-9]|[46][1-9a-f]|[57][0-9a]|5f|7e))+", re.I
)


class UrlError(ValueError):
    """Says, for its user, why this is no address."""


def clean_url(text: str) -> str:
    """The address as given, trimmed, and with https:// put before a bare host name."""
    url = text.strip()
    if not url:
        raise UrlError("The address is empty.")
    if _WITHOUT_SCHEME.match(url):
        url = f"https://{url.removeprefix('//')}"
    if len(url) > MAX_URL_LENGTH:
        raise UrlError(f"The address has {len(url):,} characters; the limit is {MAX_URL_LENGTH:,}.")
    if _FORBIDDEN.search(url):
        raise UrlError("The address holds a control character.")
    if not scheme_of(url):
        raise UrlError("This is not an address. One looks like https://example.org/page.")
    if is_web(url):
        _check_web_address(url)
    elif not (rest := url.partition(":")[2]).strip("/") or rest[0].isspace():
        raise UrlError(f"No address follows “{scheme_of(url)}:”.")
    return url


def _check_web_address(url: str) -> None:
    if not (parts := _WEB.fullmatch(url)):
        raise UrlError(f"“{scheme_of(url)}:” must be followed by two slashes and a host name.")
    if not parts[3]:
        raise UrlError("The address has no host name.")
    if not (host := _HOST_AND_PORT.fullmatch(parts[3])) or not host[1].strip("."):
        raise UrlError(f"“{parts[3][:80]}” is not a host name.")
    if int(host[2] or 0) > 65535:
        raise UrlError(f"{host[2]} is not a port number.")
    if "\n" in url or "\r" in url:
        raise UrlError("The address has a line break in it. Give one address at a time.")


def scheme_of(url: str) -> str:
    return match[1].lower() if (match := _SCHEME.match(url)) else ""


def is_web(url: str) -> bool:
    return url[:6].lower().startswith(("http:", "https:"))


def is_linkable(url: str) -> bool:
    return scheme_of(url) in LINKABLE_SCHEMES


def host_of(url: str) -> str:
    """In lower case and without "www."; empty for an address that is not on the web."""
    parts = _WEB.fullmatch(url)
    return _host_and_port(parts[3])[0] if parts else ""


def _host_and_port(authority: str) -> tuple[str, str]:
    host, colon, port = authority.lower().rpartition(":")
    if not colon or "]" in port:
        host, port = authority.lower(), ""
    return host.rstrip(".").removeprefix("www."), port


def ascii_host(host: str) -> str:
    if not host.isascii():
        with suppress(UnicodeError):
            return host.encode("idna").decode()
    return host


def url_key(url: str) -> str:
    """Equal for addresses that differ only in ways that do not change the page."""
    if not (parts := _WEB.fullmatch(url)):
        scheme = scheme_of(url)
        return scheme + url[len(scheme) :]
    scheme, login, authority, path, query, fragment = parts.groups("")
    host, port = _host_and_port(authority)
    if port == ("443" if len(scheme) == 5 else "80"):
        port = ""
    key = f"//{login}{ascii_host(host)}:{port}{_unescaped(path).rstrip('/')}"
    if query:
        kept = [pair for pair in _unescaped(query).split("&") if pair and not _TRACKING.match(pair)]
        # By name only: the order of a repeated parameter's values can matter.
        kept.sort(key=lambda pair: pair.partition("=")[0])
        key += f"?{'&'.join(kept)}" if kept else ""
    return f"{key}#{_unescaped(fragment)}" if fragment else key


def _unescaped(text: str) -> str:
    if "%" not in text:
        return text
    return _ESCAPES.sub(lambda match: unquote(match[0], errors="surrogateescape"), text)


def page_of(url: str) -> int:
    """The page's id: 63 bits of its key's hash. It needs no table, and tells nobody whether
    the page was saved before."""
    digest = hashlib.blake2b(url_key(url).encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def wayback_url(url: str, moment: datetime) -> str:
    """The Internet Archive's copy from nearest that time."""
    return f"https://web.archive.org/web/{moment:%Y%m%d%H%M%S}/{url}"
