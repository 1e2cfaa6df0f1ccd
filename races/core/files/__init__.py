"""Reads a GPX, TCX or FIT file, gzipped or not. Its content decides which, never its name."""

import gzip
import io
import zlib

from races.core.files.activity import (
    CUT_SHORT,
    MAX_FILE_BYTES,
    MAX_UNPACKED_BYTES,
    Activity,
    BadFile,
)
from races.core.files.fit import read_fit
from races.core.files.xml import read_xml

__all__ = ["MAX_FILE_BYTES", "Activity", "BadFile", "read_activity"]


def read_activity(data: bytes) -> Activity:
    """The activity, with at least two samples, in time order. Raises BadFile."""
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(f"This file is larger than {MAX_FILE_BYTES // 10**6} MB, which is the limit.")
    if not data:
        raise BadFile("This file is empty.")
    if data.startswith(b"PK\x03\x04"):
        raise BadFile("This is a ZIP archive. Unpack it, and upload the GPX, TCX or FIT inside.")
    if data.startswith(b"\x1f\x8b"):
        data = _unpack(data)
    activity = read_fit(data) if data[8:12] == b".FIT" else read_xml(data)
    if not activity.samples and not activity.untimed:
        raise BadFile("This file has no recorded track.")
    activity.samples.sort(key=lambda sample: sample.time)
    if not activity.samples or activity.samples[0].time == activity.samples[-1].time:
        raise BadFile(
            "This file has no times, so it may be a planned route. Export the recorded activity."
        )
    activity.indoor |= not activity.points
    return activity


def _unpack(data: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except EOFError as error:
        raise BadFile(CUT_SHORT) from error
    except (OSError, zlib.error) as error:
        raise BadFile("This gzip file is damaged. Export it again.") from error
    if len(unpacked) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise BadFile(f"This file unpacks to more than {limit} MB, which is the limit.")
    return unpacked
