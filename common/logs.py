import logging
import re

# Every key that this site issues is a long unbroken run of letters and digits.
_SECRET = re.compile(r"(?<![\w-])(?=[\w-]*\d)[\w-]{32,}|(?<=token=)[^&\s'\"]+", re.ASCII)


class SecretlessFormatter(logging.Formatter):
    """Keys travel in the addresses of feeds, trackers and invitations, and errors quote those."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


def without_secrets(text: str) -> str:
    return _SECRET.sub("[hidden]", text)
