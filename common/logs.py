import logging
import re

# Every key that this site issues is a long unbroken run of letters and digits.
_KEY = r"(?<![\w-])(?=[\w-]*\d)[\w-]{32,}"
# One of Django's signatures in a thousand or so has no digit.
_SIGNATURE = r"(?<=:)[\w-]{43}(?![\w-])"
_SECRET = re.compile(rf"{_KEY}|{_SIGNATURE}|(?<=token=)[^&\s'\"]+", re.ASCII)


class SecretlessFormatter(logging.Formatter):
    """Keys travel in the addresses of feeds, trackers and invitations, and errors quote those."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


def without_secrets(text: str) -> str:
    return _SECRET.sub("[hidden]", text)
