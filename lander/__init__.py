"""Two early lunar landing games, and everything that connects them to the outside."""


class LanderError(Exception):
    """Something that the user can put right. The message says what, and is all they see."""
