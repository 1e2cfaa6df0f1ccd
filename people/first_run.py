from people import invitations


def first_run_path() -> str | None:
    """The path of a one-time link that makes the admin, while there is none."""
    if invitations.has_admin():
        return None
    return invitations.issue(inviter=None, note="The first admin", makes_admin=True)
