class PageConverter:
    """A page's id, as 16 hex digits."""

    regex = "[0-7][0-9a-f]{15}"

    def to_python(self, value: str) -> int:
        return int(value, 16)

    def to_url(self, value: int) -> str:
        return f"{int(value):016x}"
