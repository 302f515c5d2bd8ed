"""Random things to type at FOCAL: sums, programs, editing, tracing, and slips of the finger."""

import random
import re

from emulators.machine import ALT_MODE, BACK_ARROW, BELL, CTRL_C, FORM_FEED, RUBOUT

VARIABLES = ["A", "B", "X", "Y1", "ALPHA", "K"]
FUNCTIONS = ["ABS", "SGN", "ITR", "SQT", "SIN", "COS", "ATN", "EXP", "LOG", "RAN"]
LINES = ["1.1", "1.25", "1.9", "2.1", "02.20", "2.9", "3.05", "3.5"]
SLIPS = 'AEQX019 .,;+-*/^()[]<>=!#$%"?@:&' + RUBOUT * 4 + BACK_ARROW + CTRL_C

# These make DEC's FOCAL act on leftovers in its memory. See docs/reference/fidelity.md.
UNDEFINED = re.compile(
    r"(^|[ ,;])\?*I[^ ,;]*( [ ?]*[^ ?(\[<]| *$|[,;])"  # IF with no bracket
    r"|[FS][^;]*=[^;]*,[^;]*,[^;]*$"  # a stepped FOR with nothing after its limit
    r"|(^|[ ,;])\?*[L*]"  # LIBRARY and the tape reader
)


class Typist:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def digits(self, most):
        return "".join(self.random.choices("01234567899", k=self.random.randint(1, most)))

    def number(self):
        return self.pick(
            lambda: self.digits(1),
            lambda: self.digits(3),
            lambda: f"{self.digits(4)}.{self.digits(6)}",
            lambda: f".{self.digits(8)}",
            lambda: f".999{self.digits(4)}",
            lambda: f"{self.digits(5)}E{self.pick('', '-', '+')}{self.digits(self.pick(1, 1, 2))}",
            lambda: self.pick("0NO", "0YES", "1E616", "34359738368", "4096", self.digits(12)),
        )

    def variable(self):
        return self.pick(*VARIABLES, f"X({self.pick('K', '-1', '2.5', 'A', '130')})")

    def operand(self, depth):
        if depth == 0:
            return self.pick(self.number, self.variable)
        opening, closing = self.pick("()", "()", "[]", "<>")
        inner = f"{opening}{self.expression(depth - 1)}{closing}"
        return self.pick(self.number, self.variable, inner, f"F{self.pick(*FUNCTIONS)}{inner}")

    def expression(self, depth=1):
        text = self.pick("", "", "", "-") + self.operand(depth)
        for _ in range(self.pick(0, 1, 1, 2)):
            operator = self.pick(*"+-*/+-*^")
            text += operator + (self.digits(1) if operator == "^" else self.operand(depth))
        return text

    def format(self):
        return self.pick(
            "%", f"%{self.digits(1)}", f"%{self.random.randint(1, 12)}.0{self.digits(1)}"
        )

    def selection(self):
        return self.pick(*LINES, "1", "2", "3", "4", "A", "")

    def command(self):
        return self.pick(
            *[lambda: f"S {self.variable()}={self.expression(0)}"] * 3,
            *[lambda: f"T {self.pick(self.variable, self.format, '!', '#')},{self.variable()}"] * 2,
            lambda: self.pick('T "HI"!', 'T "WHY?"', 'T "OPEN', "T $", "T ?A+B?,!", "C NOTE"),
            lambda: f"F K={self.pick('1,3', '0,.5,1', '2,1')};{self.command()}",
            lambda: (
                f"I ({self.expression(0)}){','.join(self.random.sample(LINES, self.pick(1, 2, 3)))}"
            ),
            lambda: f"D {self.selection()}",
            lambda: f"G {self.pick(*LINES[3:])}",
            lambda: f"A {self.variable()}",
            lambda: self.pick("R", "R", "Q", "E", "S ?X=1", f"W {self.selection()}"),
        )

    def line(self):
        commands = [self.command() for _ in range(self.pick(1, 2, 3))]
        while len(commands) > 1 and len(";".join(commands)) > 60:
            commands.pop()
        return ";".join(commands)[:60]

    def answer(self):
        start = self.pick("", "", "-", " ", "12" + BACK_ARROW, "5" + RUBOUT, "\n")
        return start + self.pick(self.number, "YES", "") + self.pick(*"\r\r\r ,", ALT_MODE)

    def sums(self):
        for name in "ABX":
            yield f"S {name}={self.expression(self.pick(1, 2))}"[:70] + "\r"
            # The second number brings the last bits into view.
            yield f"T {self.format()},{name},%,{name}-{name}*.99999,!\r"

    def program(self):
        for number in self.random.sample(LINES, self.random.randint(4, 8)):
            yield f"{number} {self.line()}\r"
        yield self.pick("G\r", "G\r", "G?\r", "D A\r", "D 2;T 1\r", self.line() + "\r")
        yield from (self.answer() for _ in range(self.pick(0, 1, 3)))
        yield CTRL_C + "T $\r"

    def editing(self):
        for number in LINES[:4]:
            yield f"{number} {self.line()}\r"
        yield f"M {self.pick(*LINES[:5], '')}\r{self.pick(*' ,;A1?')}"
        for _ in range(4):
            yield self.pick(RUBOUT, "7", "b", BACK_ARROW, FORM_FEED, BELL + ",", "\n", "\r")
        yield CTRL_C + f"E {self.selection()}\r" * self.pick(0, 1) + f"W {self.selection()}\rW\r"

    def slips(self):
        for typed in self.pick(self.sums, self.program):
            at = self.random.randrange(len(typed))
            slip = self.pick("", self.pick(*SLIPS))
            slipped = typed[:at] + slip + typed[at + self.pick(0, 1) :]
            yield slipped if self.random.random() < 0.4 else typed


def as_stored(line):
    kept = ""
    for key in line.replace("@", ""):
        kept = "" if key in BACK_ARROW + CTRL_C else kept[:-1] if key == RUBOUT else kept + key
    return kept


def dialogue(seed):
    """Return the keys of a dialogue, and how many earlier draws were discarded as undefined."""
    typist, discarded = Typist(seed), 0
    while True:
        keys = "".join(typist.pick(typist.sums, typist.program, typist.editing, typist.slips))
        lines = [as_stored(line).lstrip("0123456789. ") for line in keys.split("\r")]
        if not any(map(UNDEFINED.search, lines)):
            return keys, discarded
        discarded += 1
