"""The patterns of tagging rules, such as `github.com/django` or `youtube.com/watch?list`."""

from urllib.parse import parse_qsl, unquote

from bookmarks.core.urls import ascii_host, host_of, is_web

MAX_HOST_LABELS = 10


def normal_pattern(text: str) -> str:
    """Empty if it names no host."""
    text = text.strip()
    url = text if is_web(text) else f"https://{text.removeprefix('*.')}"
    if not (host := host_of(url)) or any(mark.isspace() or mark == "*" for mark in text[2:]):
        return ""
    return ascii_host(host) + _after_host(url).rstrip("/")


def host_in(pattern: str) -> str:
    return host_of(f"https://{pattern}")


def hosts_above(url: str) -> list[str]:
    """The hosts whose rules can apply: the address's own, and each domain that holds it."""
    labels = ascii_host(host_of(url)).split(".")[-MAX_HOST_LABELS:]
    return [".".join(labels[start:]) for start in range(len(labels)) if labels[start]]


def matches_within_host(pattern: str, url: str) -> bool:
    """The path must start with the pattern's whole segments, and have its parameters."""
    path, parameters, fragment = _parts(f"https://{pattern}")
    its_path, its_parameters, its_fragment = _parts(url)
    its_names = {name for name, _ in its_parameters}
    return (
        f"{its_path}/".startswith(f"{path}/")
        and its_fragment.startswith(fragment)
        and all(pair in its_parameters if pair[1] else pair[0] in its_names for pair in parameters)
    )


def _after_host(url: str) -> str:
    rest = url.partition("://")[2]
    return rest[min((rest.index(mark) for mark in "/?#" if mark in rest), default=len(rest)) :]


def _parts(url: str) -> tuple[str, list[tuple[str, str]], str]:
    rest, _, fragment = _after_host(url).lower().partition("#")
    path, _, query = rest.partition("?")
    return unquote(path).rstrip("/"), parse_qsl(query, keep_blank_values=True), fragment
