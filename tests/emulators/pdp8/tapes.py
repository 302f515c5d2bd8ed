"""Small PDP-8 programs written here, and a punch for them."""

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.tape import load, read_sections
from tests.recorded import INPUTS

LEADER = b"\x80" * 8


def sample(name):
    return (INPUTS / "tapes" / name).read_bytes()


def loaded(tape, **options):
    return Pdp8(load(read_sections(tape)), **options)


def core(blocks):
    """Return the words by their full addresses, given {origin: "octal words"}."""
    return {
        address: int(word, 8)
        for origin, words in blocks.items()
        for address, word in enumerate(words.split(), origin)
    }


def punch(blocks):
    """Return a BIN tape, given {origin: "octal words"}."""
    frames = []
    for origin, words in blocks.items():
        frames += [0o100 | origin >> 6, origin & 0o77]
        for word in words.split():
            frames += divmod(int(word, 8), 64)
    return LEADER + bytes([*frames, *divmod(sum(frames) & 0o7777, 64)]) + LEADER


# KSF; JMP .-1; KRB; TLS; TSF; JMP .-1; JMP 200
ECHO = punch({0o200: "6031 5200 6036 6046 6041 5204 5200"})

# Prints "HI" through an auto-index pointer, and halts.
HELLO = punch(
    {0o10: "0217", 0o200: "7200 1410 7450 7402 6046 6041 5205 5200", 0o220: "0310 0311 0000"}
)

# Counts for ever with interrupts on. The handler echoes a key, or clears the printer's flag.
RESTLESS = punch({0o1: "6042 6031 5006 6036 6046 6001 5400", 0o200: "6001 2210 5201 5201"})

# It counts while it waits, as DEC's BASIC does. Its handler echoes a key, or drops it if 0031 is
# set. After a Return it is busy for .4 seconds, in a loop too long to pass for a wait.
FORGETFUL = punch(
    {
        0o1: "3030 6042 6031 5015 1031 7640 5014 6036 6046 3032 5015 6032 7200 1030 6001 5400",
        0o34: "7563",
        0o200: "6001 2033 7000 1032 1034 7640 5201 2031 3033" + " 7000" * 60,
        0o305: "2033 5211 3032 3031 5201",
    }
)


def busy_after_a_key(wait, work="7000"):
    """Return a program that echoes each key by interrupt, and is busy for ever after the first."""
    handler = "3030 6042 6031 5010 6036 6046 2031 7200 1030 6001 5400"
    busy = f"{work} 2032" + " 7000" * 60 + " 5220"
    return punch({0o1: handler, 0o200: f"6001 {wait} 1031 7650 5201 5220", 0o220: busy})


SPINS, IDLES = "7000", "2032 7000"

# The second section has lost the hole that makes its first two frames an address.
LOST_ADDRESS = HELLO + punch({0o400: "1234 4321"}).replace(b"\x44", b"\x04")
