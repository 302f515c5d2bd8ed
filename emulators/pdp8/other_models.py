"""The instructions that this machine does not support: the PDP-8/E's, and the multiplier's.

An 8/I has no trap for them. It obeys whichever of their bits mean something to it, and goes on.
"""

from typing import Final

# The 8/E's SKON is left out. Programs for the 8/I use that word, 6000, to pass the time.
_LATER_IOTS: Final = {
    0o6003: "SRQ",
    0o6004: "GTF",
    0o6005: "RTF",
    0o6006: "SGT",
    0o6007: "CAF",
    0o6010: "RPE",
    0o6020: "PCE",
    0o6030: "KCF",
    0o6035: "KIE",
    0o6040: "TFL",
    0o6045: "TSK",
}
_TRANSFERS: Final = ((0o100, "MQA"), (0o40, "SCA"), (0o20, "MQL"))
_OPERATIONS: Final = ("SCL", "MUY", "DVI", "NMI", "SHL", "ASR", "LSR")


def _for_the_multiplier(word: int) -> tuple[str, str]:
    names = [name for bit, name in _TRANSFERS if word & bit]
    if operation := word >> 1 & 0o7:
        names.append(_OPERATIONS[operation - 1])
    # Every 8/E has the MQ register, even with no multiplier.
    needs = "the multiplier (EAE)" if word & 0o56 else "a PDP-8/E or the multiplier (EAE)"
    return " ".join(names), needs


UNSUPPORTED: Final = {
    **{word: (name, "a PDP-8/E") for word, name in _LATER_IOTS.items()},
    **{word: ("BSW", "a PDP-8/E") for word in range(0o7000, 0o7400) if word & 0o16 == 2},
    **{word: _for_the_multiplier(word) for word in range(0o7401, 0o10000, 2) if word & 0o176},
}
"""This gives the name of each unsupported instruction, and the hardware that it needs."""

FIELD_CHANGES: Final = frozenset(
    0o6200 | field << 3 | pulses for field in range(1, 8) for pulses in (1, 2, 3)
)
"""These are the CDF and CIF instructions for any field but 0. A 4K machine ignores them."""
