"""A first lesson at the front panel: toggle in a program of three words, and run it."""

from emulators.pdp8.processor import Processor

ORIGIN = 0o200
PROGRAM = [
    (0o7604, "LAS, which copies the switches to AC"),
    (0o7040, "CMA, which flips every bit of AC"),
    (0o7402, "HLT, which stops"),
]


def lesson_words(cpu: Processor) -> str:
    """What to do next. It goes by the state of the machine alone, so any slip can be put right."""
    if not cpu.halted:
        return "Lesson: the machine is running. Press Stop (Ctrl-R)."
    for address, (word, meaning) in enumerate(PROGRAM, ORIGIN):
        if cpu.core[address] != word:
            place = f"Lesson, word {address - ORIGIN + 1} of {len(PROGRAM)}"
            if cpu.pc != address:
                return f"{place}: say where it goes. {_set(cpu, address, 'Load Add (L)')}"
            return f"{place} is {meaning}. {_set(cpu, word, 'Dep (D)')}"
    if cpu.pc == ORIGIN:
        return "Lesson: now set the switches to any pattern you like, and press Start (S)."
    if cpu.ir == 7 and cpu.ma == ORIGIN + len(PROGRAM) - 1:
        return (
            f"Your program ran: the switches were {cpu.ac ^ 0o7777:04o}, and AC shows their "
            f"opposite, {cpu.ac:04o}. To watch it slowly: 0200, Load Add, Sing Step (T), and Cont "
            "(C) a few times."
        )
    return f"Lesson: it is all in core. Go back to its start. {_set(cpu, ORIGIN, 'Load Add (L)')}"


def _set(cpu: Processor, word: int, switch: str) -> str:
    if cpu.switches == word:
        return f"The switches say {word:04o}, so press {switch}."
    return f"Type {word:04o}, or click the switches: each digit is three of them."
