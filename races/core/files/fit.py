"""Reads FIT files."""

from typing import Any

import fitdecode

from races.core.files.activity import CUT_SHORT, MAX_POINTS, Activity, BadFile

FIT_EPOCH = 631_065_600
DEGREES_PER_SEMICIRCLE = 180 / 2**31
MAX_FRAMES = 5 * MAX_POINTS


def read_fit(data: bytes) -> Activity:
    activity = Activity()
    sports = set()
    try:
        # Some watches write misaligned fields, which only the lenient mode reads.
        frames = fitdecode.FitReader(
            data,
            processor=None,
            check_crc=fitdecode.CrcCheck.RAISE,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        )
        for count, frame in enumerate(frames):
            if count > MAX_FRAMES:
                raise BadFile(f"This file has more than {MAX_FRAMES:,} messages, the limit.")
            if frame.frame_type != fitdecode.FIT_FRAME_DATA:
                continue
            if frame.name == "record":
                _add_record(activity, _values(frame))
            elif frame.name == "session":
                session = _values(frame)
                sports.add(session.get("sport"))
                activity.add_total(session.get("total_distance"))
                activity.describe(f"{session.get('sport')} {session.get('sub_sport')}")
            elif frame.name == "file_id":
                maker = str(_values(frame).get("manufacturer"))
                activity.made_by(maker)
                activity.virtual |= maker == "development"  # As Zwift's older files say.
    except BadFile:
        raise
    except fitdecode.FitEOFError as error:
        raise BadFile(CUT_SHORT) from error
    except Exception as error:  # On damaged data the decoder raises errors of many kinds.
        raise BadFile("This FIT file is damaged. Export it again.") from error
    if len(sports) > 1:
        activity.sport = "other"
    return activity


def _values(frame: fitdecode.FitDataMessage) -> dict[str, Any]:
    return {field.name: field.value for field in frame.fields if field.value is not None}


def _add_record(activity: Activity, record: dict[str, Any]) -> None:
    time, lat, lon = (record.get(key) for key in ("timestamp", "position_lat", "position_long"))
    activity.add(
        time and time + FIT_EPOCH,
        lat and lat * DEGREES_PER_SEMICIRCLE,
        lon and lon * DEGREES_PER_SEMICIRCLE,
        record.get("distance"),
    )
