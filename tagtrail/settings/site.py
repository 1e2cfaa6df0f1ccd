"""Where this site lives: its folders, its address and its secret."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from tagtrail import __version__

env = environ.Env()


def choice(name: str, options: tuple[str, ...], default: str) -> str:
    value = env.str(name, "").strip().lower() or default
    if value not in options:
        raise ImproperlyConfigured(f"{name} is '{value}', but must be {' or '.join(options)}.")
    return value


def _secret_key(path: Path) -> str:
    if not path.exists():
        # Linking is atomic and fails on an existing file, so racing processes agree on one key.
        draft = path.with_suffix(f".{secrets.token_hex(4)}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        try:
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()


VERSION = __version__

_package = Path(__file__).resolve().parent.parent
_installed = (_package / "templates").is_dir()
ASSETS_DIR = _package if _installed else _package.parent
_default_data = Path("~/.local/share/tagtrail") if _installed else _package.parent / "data"
DATA_DIR = Path(env.str("TAGTRAIL_DATA_DIR", "") or _default_data).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = _secret_key(SECRET_KEY_FILE)
DEBUG = choice("TAGTRAIL_DEBUG", ("on", "off"), "off") == "on"

_LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
_stated_url = env.str("TAGTRAIL_BASE_URL", "").strip().rstrip("/")
# `serve` tells its children where it listens, and leaves word for commands that print links.
ADDRESS_FILE = DATA_DIR / "address"
_last_address = ADDRESS_FILE.read_text() if ADDRESS_FILE.exists() else ""
BASE_URL = _stated_url or env.str("TAGTRAIL_LISTENING", _last_address or "http://127.0.0.1:8000")
_address = urlsplit(BASE_URL)
if _address.scheme not in ("http", "https") or not _address.hostname or _address.path:
    raise ImproperlyConfigured(
        f"TAGTRAIL_BASE_URL is '{BASE_URL}', but must be a scheme and a host with no path, "
        "such as https://links.example.org."
    )
BASE_URL_IS_STATED = bool(_stated_url)
_host = f"[{_address.hostname}]" if ":" in _address.hostname else _address.hostname
_listening = urlsplit(env.str("TAGTRAIL_LISTENING", BASE_URL)).hostname
LOCAL_ONLY = _host in _LOOPBACK and _listening in ("127.0.0.1", "localhost", "::1")
HTTPS = _address.scheme == "https"
# A site that listens on the network without being told its name answers to any.
ALLOWED_HOSTS = [_host, *_LOOPBACK] if _stated_url or LOCAL_ONLY else ["*"]

SIGNUP = choice("TAGTRAIL_SIGNUP", ("open", "invite", "closed"), "open" if LOCAL_ONLY else "invite")
FETCH_PAGES = choice("TAGTRAIL_FETCH_PAGES", ("on", "off"), "on") == "on"
FETCH_PORTS = {80, 443, 8080, 8443}
# Only tests turn this on, for servers of their own.
FETCH_LOOPBACK = False

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"
USE_TZ = True
