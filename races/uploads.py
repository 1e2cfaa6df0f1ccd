from django.core.files.uploadedfile import UploadedFile

from common.errors import Refused
from common.limits import spend
from people.models import User
from races.core.files import MAX_FILE_BYTES, Activity, BadFile, read_activity


def read_upload(user: User, file: UploadedFile) -> Activity:
    spend("workout files", user.pk, "600/hour")
    try:
        return read_activity(file.read(MAX_FILE_BYTES + 1))
    except BadFile as error:
        raise Refused(str(error)) from error
