"""The Teletype's keyboard and printer, and the high-speed reader and punch.

Each device has a flag, which rises when it has finished something. A program either waits in a
loop that tests the flag, or lets the flag interrupt it. An IOT instruction sends a device any of
three pulses, and every device here reads them alike:

    pulse 1   skip if the flag is up
    pulse 2   drop the flag
    pulse 4   move a character

Time is counted in memory cycles.
"""

from typing import Final

CYCLE_SECONDS: Final = 1.5e-6
NEVER: Final = 1 << 60


def cycles_in(seconds: float) -> int:
    return round(seconds / CYCLE_SECONDS)


class Device:
    """Something on the bus that raises a flag when it is ready."""

    def __init__(self, delay: int) -> None:
        self.delay = delay
        """How long a character takes."""
        self.flag = False
        self.due = NEVER
        """When the character that is under way will be done."""
        self.buffer = 0
        self.was_read = False
        """Whether the program has read the key that is in the buffer."""
        self.tape = b""
        """A reader reads from this. The printer and the punch add their output to it."""
        self.position = 0

    def pulse(self, pulses: int, ac: int, now: int) -> int:
        """Obey pulses 2 and 4, and return AC."""
        raise NotImplementedError

    def finish(self) -> None:
        self.flag, self.due = True, NEVER

    def become(self, other: "Device") -> None:
        self.delay, self.flag, self.due = other.delay, other.flag, other.due
        self.buffer, self.tape, self.position = other.buffer, other.tape, other.position
        self.was_read = other.was_read


class Writer(Device):
    """The printer, whose IOTs are TSF, TCF and TPC; or the punch, with PSF, PCF and PPC."""

    def pulse(self, pulses: int, ac: int, now: int) -> int:
        if pulses & 2:
            self.flag = False
        if pulses & 4:
            self.tape += bytes([ac & 0o377])
            self.due = now + self.delay
        return ac


class TapeReader(Device):
    """The high-speed reader."""

    def pulse(self, pulses: int, ac: int, now: int) -> int:
        if pulses & 2:  # RRB takes the frame that has been read.
            self.flag, ac = False, ac | self.buffer
        if pulses & 4:  # RFC starts to read the next frame.
            self.flag = False
            self.fetch(now)
        return ac

    def load(self, tape: bytes) -> None:
        self.tape, self.position, self.due = tape, 0, NEVER

    def fetch(self, now: int) -> None:
        """Start to read a frame. The only sign of the tape's end is that the flag never rises."""
        if self.due == NEVER and self.position < len(self.tape):
            self.due = now + self.delay

    def finish(self) -> None:
        super().finish()
        self.buffer, self.was_read = self.tape[self.position], False
        self.position += 1


class TeletypeKeyboard(TapeReader):
    """The Teletype's own slow reader is wired to its keys, and a program cannot tell them apart."""

    def pulse(self, pulses: int, ac: int, now: int) -> int:
        if pulses & 2:  # KCC clears AC, and lets the reader move on.
            self.flag, ac = False, 0
            self.fetch(now)
        if pulses & 4:  # KRS takes the character.
            ac, self.was_read = ac | self.buffer, True
        return ac

    def strike(self, key: str) -> None:
        self.buffer, self.flag = ord(key) | 0o200, True  # DEC's Teletypes always sent bit 8.
        self.was_read = False


class Bus:
    """All the devices, as the processor sees them."""

    def __init__(self) -> None:
        self.reader = TapeReader(cycles_in(1 / 300))
        self.punch = Writer(cycles_in(1 / 50))
        self.keyboard = TeletypeKeyboard(cycles_in(1 / 10))
        self.printer = Writer(cycles_in(1 / 10))
        self.devices: list[Device] = [self.reader, self.punch, self.keyboard, self.printer]
        """The devices, in the order of their numbers, which are 1 to 4."""
        self.next_due = NEVER
        self.changes = self.keyboard_tests = 0

    def copy(self) -> "Bus":
        twin = Bus()
        for theirs, ours in zip(twin.devices, self.devices, strict=True):
            theirs.become(ours)
        twin.next_due, twin.changes = self.next_due, self.changes
        twin.keyboard_tests = self.keyboard_tests
        return twin

    def transfer(self, number: int, pulses: int, ac: int, now: int) -> tuple[int, bool]:
        """Obey an IOT, and return AC and whether to skip. A missing device does nothing."""
        if number > len(self.devices):
            return ac, False
        device = self.devices[number - 1]
        skip = bool(pulses & 1) and device.flag
        if pulses & 6:
            ac = device.pulse(pulses, ac, now)
            self.changes += 1
            self.next_due = min(self.next_due, device.due)
        elif device is self.keyboard:
            self.keyboard_tests += 1
        return ac, skip

    def wants_attention(self) -> bool:
        return self.printer.flag or self.keyboard.flag or self.reader.flag or self.punch.flag

    def clear(self) -> None:
        """Drop every flag, and cancel any character that is under way."""
        for device in self.devices:
            device.flag, device.due = False, NEVER
        self.next_due = NEVER

    def catch_up(self, now: int) -> None:
        """Finish whatever has come due."""
        self.next_due = NEVER
        for device in self.devices:
            if device.due <= now:
                device.finish()
                self.changes += 1
            self.next_due = min(self.next_due, device.due)
