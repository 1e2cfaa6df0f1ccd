import errno


class Refused(Exception):
    """A service will not do this, and its message tells the user why.

    The API answers with `status`, a command prints the message, and a page shows it.
    """

    status = 400
    heading = "That did not work"

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Conflict(Refused):
    status = 409


class TooLarge(Refused):
    status = 413
    heading = "Too large"


class TooFast(Refused):
    status = 429
    heading = "Slow down"

    def __init__(self, message: str, *, wait: int) -> None:
        super().__init__(message)
        self.wait = wait


class DiskFull(Refused):
    status = 507
    heading = "The disk is full"

    def __init__(self) -> None:
        super().__init__("The server's disk is full, so nothing was saved. Tell its operator.")


def as_refusal(error: BaseException) -> Refused | None:
    """The error in words for a user, if it is one that they or the operator can mend."""
    if isinstance(error, Refused):
        return error
    cause = error.__cause__ or error
    if (
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == "53100"
    ):
        return DiskFull()
    return None
