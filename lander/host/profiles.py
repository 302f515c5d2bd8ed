"""What each kind of serial terminal needs on the line."""

from typing import NamedTuple

from lander.host.pacing import character_seconds

PARITIES = ("none", "even", "odd", "mark", "space")
FLOW_CONTROLS = ("none", "xonxoff", "rtscts")


class Profile(NamedTuple):
    """The settings of a line, and the habits of the terminal on it."""

    baud: int = 9600
    parity: str = "none"
    stop_bits: int = 1
    cr_fill: int = 0
    """This many NULs follow a carriage return, to give the carriage time."""
    lf_fill: int = 0
    flow: str = "none"
    local_echo: bool = False
    upper_case: bool = False
    erases: bool = False
    """Whether the terminal is a screen, on which Backspace can take a character away."""
    title: str = "Any other terminal"

    @property
    def character_seconds(self) -> float:
        return character_seconds(self.baud, self.stop_bits)

    def encode(self, text: str) -> str:
        """Return the text as this terminal needs it: in capitals, or with NULs for fill."""
        text = text.upper() if self.upper_case else text
        text = text.replace("\r", "\r" + "\0" * self.cr_fill)
        return text.replace("\n", "\n" + "\0" * self.lf_fill)

    def add_parity(self, text: str) -> bytes:
        """Return the text with its parity in bit 8. Many adapters cannot add that themselves."""
        return bytes(code | self._eighth_bit(code) << 7 for code in text.encode("ascii"))

    def _eighth_bit(self, code: int) -> bool:
        if self.parity == "even":
            return code.bit_count() % 2 == 1
        if self.parity == "odd":
            return code.bit_count() % 2 == 0
        return self.parity == "mark"


PROFILES = {
    "plain": Profile(),
    "asr33": Profile(
        110, "mark", 2, cr_fill=2, lf_fill=1, upper_case=True, title="Teletype ASR-33"
    ),
    "la36": Profile(300, title="DECwriter LA36"),
    "vt100": Profile(9600, flow="xonxoff", erases=True, title="DEC VT100"),
}
