"""What is said of a bare PDP-8, on the command line and on the panel."""

from collections.abc import Iterator

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.disassembler import disassemble, full_address
from emulators.pdp8.other_models import UNSUPPORTED
from emulators.pdp8.processor import Processor


class Unsupported:
    """Tells of the first instruction that a program meant for another model, and only once."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def new_notices(self, cpu: Processor) -> list[str]:
        new = [words for words in _about_unsupported(cpu) if words not in self._told]
        self._told.update(new)
        return new


def _about_unsupported(cpu: Processor) -> Iterator[str]:
    if cpu.first_unsupported:
        address, word = cpu.first_unsupported
        name, needs = UNSUPPORTED[word]
        yield (
            f"{name} ({word:04o}) at {full_address(cpu, address)} needs {needs}. "
            "The program goes on as it would on a plain PDP-8/I."
        )


def about_stop(computer: Pdp8) -> str:
    cpu = computer.processor
    if computer.obeyed_hlt:
        at = full_address(cpu, cpu.ma_field << 12 | cpu.ma)
        return f"Halted at {at}, with AC {cpu.ac:04o} and link {cpu.link}."
    if cpu.instructions < computer.last_instruction:
        return f"Stopped at the breakpoint {full_address(cpu, cpu.next_address)}."
    return "Stopped."


def about_registers(cpu: Processor) -> str:
    at = cpu.next_address
    data_field = f"  DF {cpu.data_field}" if cpu.has_extension else ""
    return (
        f"PC {full_address(cpu, at)}{data_field}  link {cpu.link}  AC {cpu.ac:04o}  "
        f"MA {cpu.ma:04o}  MB {cpu.mb:04o}  after {cpu.instructions:,} instructions; "
        f"next: {disassemble(at, cpu.read(at))[0]}"
    )
