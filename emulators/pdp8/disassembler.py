"""A word of core as DEC's assembler would have it, and in plain words."""

from emulators.pdp8.processor import IOT, OPR, Processor, operand_address

_ON_A_WORD = [
    ("AND", "keep the bits of AC that {} has too"),
    ("TAD", "add {} to AC"),
    ("ISZ", "count {} up; skip at 0"),
    ("DCA", "store AC in {}, and clear AC"),
    ("JMS", "call the subroutine at {}"),
    ("JMP", "go to {}"),
]
_WHOLE_WORDS = {
    0o6001: ("ION", "turn interrupts on"),
    0o6002: ("IOF", "turn interrupts off"),
    0o6011: ("RSF", "skip if the reader has a frame"),
    0o6012: ("RRB", "take the reader's frame"),
    0o6014: ("RFC", "make the reader fetch a frame"),
    0o6016: ("RRB RFC", "take a frame, and fetch the next"),
    0o6021: ("PSF", "skip if the punch is ready"),
    0o6022: ("PCF", "drop the punch's flag"),
    0o6024: ("PPC", "punch AC"),
    0o6026: ("PLS", "drop the flag, and punch AC"),
    0o6031: ("KSF", "skip if a key has been struck"),
    0o6032: ("KCC", "clear AC and the keyboard's flag"),
    0o6034: ("KRS", "read the key into AC"),
    0o6036: ("KRB", "take the key, and drop the flag"),
    0o6041: ("TSF", "skip if the printer is ready"),
    0o6042: ("TCF", "drop the printer's flag"),
    0o6044: ("TPC", "print AC"),
    0o6046: ("TLS", "drop the flag, and print AC"),
    0o6214: ("RDF", "read the data field"),
    0o6224: ("RIF", "read the instruction field"),
    0o6234: ("RIB", "read the interrupted fields"),
    0o6244: ("RMF", "restore the interrupted fields"),
}
_FIELD_CHANGES = {
    0o6201: ("CDF", "use the data in field {}"),
    0o6202: ("CIF", "go to field {} at the next jump"),
    0o6203: ("CDF CIF", "use field {}, and go to it at the next jump"),
}
# Each action of an operate instruction has a mask, the bits under the mask that ask for it, its
# name and its meaning. They are listed in the order in which they happen.
_CLA = (0o200, 0o200, "CLA", "clear AC")
_GROUP_1 = [
    _CLA,
    (0o100, 0o100, "CLL", "clear the link"),
    (0o40, 0o40, "CMA", "flip AC"),
    (0o20, 0o20, "CML", "flip the link"),
    (0o1, 0o1, "IAC", "add 1"),
    (0o12, 0o10, "RAR", "rotate right"),
    (0o12, 0o12, "RTR", "rotate right twice"),
    (0o6, 0o4, "RAL", "rotate left"),
    (0o6, 0o6, "RTL", "rotate left twice"),
]
_GROUP_2 = [
    (0o110, 0o100, "SMA", "skip if AC < 0"),
    (0o50, 0o40, "SZA", "skip if AC = 0"),
    (0o30, 0o20, "SNL", "skip if the link is set"),
    (0o110, 0o110, "SPA", "skip unless AC < 0"),
    (0o50, 0o50, "SNA", "skip unless AC = 0"),
    (0o30, 0o30, "SZL", "skip unless the link is set"),
    (0o170, 0o10, "SKP", "skip"),
    _CLA,
    (0o4, 0o4, "OSR", "read the switches"),
    (0o2, 0o2, "HLT", "halt"),
]


def disassemble(at: int, word: int) -> tuple[str, str]:
    """Return a word's mnemonic, and a few words on what it does."""
    if word in _WHOLE_WORDS:
        return _WHOLE_WORDS[word]
    if word & 0o7707 in _FIELD_CHANGES:
        name, does = _FIELD_CHANGES[word & 0o7707]
        return f"{name} {word & 0o70:02o}", does.format(word >> 3 & 0o7)
    if word >> 9 == IOT:
        return f"IOT {word & 0o777:03o}", f"signal device {word >> 3 & 0o77:02o}"
    if word >> 9 == OPR:
        group = _GROUP_1 if not word & 0o400 else [_CLA] if word & 1 else _GROUP_2
        actions = [(name, does) for mask, bits, name, does in group if word & mask == bits]
        names, meanings = zip(*actions or [("NOP", "do nothing")], strict=True)
        return " ".join(names), ", ".join(meanings)
    (name, does), address = _ON_A_WORD[word >> 9], f"{operand_address(at, word):04o}"
    if word & 0o400:
        return f"{name} I {address}", does.format(f"the place named in {address}")
    return f"{name} {address}", does.format(address)


def full_address(cpu: Processor, address: int) -> str:
    """Spell an address in octal, with its field's digit first if the machine has several."""
    return f"{address:05o}" if cpu.has_extension else f"{address:04o}"


def trace_line(cpu: Processor) -> str:
    """Describe the next instruction: its address, word, link, AC, any DF, and its mnemonic."""
    at, word = cpu.next_address, cpu.read(cpu.next_address)
    registers = f"{cpu.link} {cpu.ac:04o}"
    if cpu.has_extension:
        registers += f" {cpu.data_field}"
    return f"{full_address(cpu, at)} {word:04o} {registers} {disassemble(at, word)[0]}"
