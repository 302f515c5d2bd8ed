"""An assembler for the TMS1100.

    NAME = 3            a constant
    .page 15            what follows goes on this page; 16 to 31 are the second chapter
    .names FILE A B     for a debugger: these constants name a file of RAM, and nibbles in it
    label: TCY NAME     ; one instruction on a line

BR and CALL take a label, and LDP takes the page of one.
"""

import re
from typing import NamedTuple

from emulators.mathemagician.jumps import Jump, stray_jump
from emulators.mathemagician.tms1100 import NEXT_PC, OPCODES, PAGE_SIZE, ROM_SIZE

LONGEST_STATEMENT = 200
_CONSTANT = re.compile(r"(\w+)\s*=\s*(\w+)")
_STATEMENT = re.compile(r"(?:(\w+):)?\s*(?:(\w+)(?:\s+(\w+))?)?")
_DIRECTIVE = re.compile(r"(?:(\w+):)?\s*(\.\w+)(.*)", re.DOTALL)
_ALIASES = {"IAC": 1, "DAN": 15} | {f"A{addend}AAC": addend for addend in range(1, 16)}
_MNEMONICS = {name for name, _ in OPCODES}


class AssemblyError(ValueError):
    """A mistake in the source, with the number of its line."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class _Statement(NamedTuple):
    line: int
    address: int
    mnemonic: str
    operand: str | None


class RamName(NamedTuple):
    """The name that the source gives to a file of RAM, or to one nibble in it."""

    name: str
    x: int
    y: int | None
    """This is None if the name is for the whole file."""


class Assembled(NamedTuple):
    """A ROM image, with what a debugger needs to know of its source."""

    rom: bytes
    source: list[str]
    lines: dict[int, int]
    """This gives the line of the source for each address, counting from 1."""
    labels: dict[str, int]
    ram_names: list[RamName]


def assemble(source: str) -> Assembled:
    assembly, texts = _Assembly(), source.split("\n")
    for line, text in enumerate(texts, 1):
        assembly.place(line, text.partition(";")[0].strip())
    code = {statement.address: assembly.encode(statement) for statement in assembly.statements}
    lines = {statement.address: statement.line for statement in assembly.statements}
    if stray := stray_jump(code, assembly.jumps):
        raise AssemblyError(lines[stray[0]], stray[1])
    rom = bytes(code.get(address, 0) for address in range(ROM_SIZE))
    return Assembled(rom, texts, lines, assembly.labels, assembly.ram_names)


class _Assembly:
    def __init__(self) -> None:
        self.statements: list[_Statement] = []
        self._constants: dict[str, int] = {}
        self.labels: dict[str, int] = {}
        self._free_pages = set(range(ROM_SIZE // PAGE_SIZE))
        # The next instruction goes at this address. It is None before the first page, and when a
        # page is full.
        self._address: int | None = None
        self.ram_names: list[RamName] = []
        self.jumps: dict[int, Jump] = {}

    def place(self, line: int, text: str) -> None:
        if len(text) > LONGEST_STATEMENT:
            raise AssemblyError(
                line, f"a statement may have at most {LONGEST_STATEMENT} characters"
            )
        if constant := _CONSTANT.fullmatch(text):
            self._define(line, self._constants, constant[1], self._value(line, constant[2]))
            return
        if directive := _DIRECTIVE.fullmatch(text):
            self._obey(line, directive[1], directive[2], directive[3].split())
            return
        if not (statement := _STATEMENT.fullmatch(text)):
            raise AssemblyError(line, f"cannot read {text!r}")
        label, mnemonic, operand = statement.groups()
        if mnemonic and mnemonic.upper() not in _MNEMONICS | _ALIASES.keys():
            raise AssemblyError(line, f"there is no instruction {mnemonic}")
        if label or mnemonic:
            if self._address is None:
                raise AssemblyError(line, "no room here: start a new .page")
            if label:
                self._define(line, self.labels, label, self._address)
            if mnemonic:
                self.statements.append(_Statement(line, self._address, mnemonic.upper(), operand))
                page, pc = divmod(self._address, PAGE_SIZE)
                self._address = page * PAGE_SIZE + NEXT_PC[pc] if NEXT_PC[pc] else None

    def _obey(self, line: int, label: str | None, directive: str, words: list[str]) -> None:
        if directive.lower() not in (".page", ".names"):
            raise AssemblyError(line, f"there is no directive {directive}, only .page and .names")
        if label:
            raise AssemblyError(line, f"{directive} cannot have a label")
        if not words:
            raise AssemblyError(line, f"{directive} needs an operand")
        if directive.lower() == ".names":
            file = self._value(line, words[0])
            self.ram_names.append(RamName(words[0], file, None))
            self.ram_names += [RamName(name, file, self._value(line, name)) for name in words[1:]]
            return
        page = self._value(line, " ".join(words))
        if page not in self._free_pages:
            raise AssemblyError(line, f"page {page} is in use, or does not exist")
        self._free_pages.remove(page)
        self._address = page * PAGE_SIZE

    def encode(self, instruction: _Statement) -> int:
        line, address, mnemonic, operand = instruction
        value: int | None
        if mnemonic in _ALIASES and operand is None:
            mnemonic, value = "ACAAC", _ALIASES[mnemonic]
        elif operand is None:
            value = None
        elif mnemonic in ("BR", "CALL"):
            value = self._jump(line, address, operand)
        elif mnemonic == "LDP" and operand in self.labels:
            value = self.labels[operand] // PAGE_SIZE % 16
        else:
            value = self._value(line, operand)
        if (mnemonic, value) not in OPCODES:
            problem = "needs an operand" if value is None else f"cannot take {operand}"
            raise AssemblyError(line, f"{mnemonic} {problem}")
        return OPCODES[mnemonic, value]

    def _jump(self, line: int, address: int, label: str) -> int:
        if label not in self.labels:
            raise AssemblyError(line, f"there is no label {label}")
        self.jumps[address] = Jump(label, self.labels[label])
        return self.labels[label] % PAGE_SIZE

    def _value(self, line: int, word: str) -> int:
        if word.isdecimal() and len(word) < 10:
            return int(word)
        if word not in self._constants:
            raise AssemblyError(line, f"{word!r} is not a number or a constant")
        return self._constants[word]

    def _define(self, line: int, symbols: dict[str, int], name: str, value: int) -> None:
        if name in self._constants or name in self.labels:
            raise AssemblyError(line, f"{name} is defined twice")
        symbols[name] = value
