class LanderError(Exception):
    """Something that the user can put right. The message says what, and is all they see."""
