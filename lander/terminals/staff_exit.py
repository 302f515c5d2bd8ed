"""The way out of an exhibit, which a visitor will not find by chance."""

STAFF_SEQUENCE = "\x18quit\r"  # This is Ctrl-X, then quit, then Return.


class StaffExit:
    """Call this with each key. It returns whether the last few have spelled the sequence."""

    def __init__(self) -> None:
        self._last_keys = ""

    def __call__(self, key: str) -> bool:
        self._last_keys = (self._last_keys + key.lower())[-len(STAFF_SEQUENCE) :]
        return self._last_keys == STAFF_SEQUENCE
