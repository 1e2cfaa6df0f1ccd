def first_run_path() -> str | None:
    """The path of the one-time link that makes the admin, while there is none."""
    return None
