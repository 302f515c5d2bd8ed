"""What is said of a bare PDP-8, on the command line and on the panel."""

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.disassembler import disassemble, full_address
from emulators.pdp8.other_models import LACKING
from emulators.pdp8.processor import Processor


def about_lack(cpu: Processor) -> str | None:
    """Name the first instruction that was meant for another model, if there has been one."""
    if not cpu.first_lacking:
        return None
    address, word = cpu.first_lacking
    name, needs = LACKING[word]
    return (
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
    data_field = f"  DF {cpu.data_field}" if len(cpu.fields) > 1 else ""
    return (
        f"PC {full_address(cpu, at)}{data_field}  link {cpu.link}  AC {cpu.ac:04o}  "
        f"MA {cpu.ma:04o}  MB {cpu.mb:04o}  after {cpu.instructions:,} instructions; "
        f"next: {disassemble(at, cpu.read(at))[0]}"
    )
