"""Finding and opening serial ports, and saying what to do when that fails."""

import errno
import sys

import serial
from serial.tools.list_ports import comports

from lander import LanderError
from lander.terminals.profiles import Profile

if sys.platform == "win32":
    _SETTING_REFUSED: tuple[type[Exception], ...] = (ValueError,)
else:
    import termios

    _SETTING_REFUSED = (ValueError, termios.error)  # which is not an OSError


def attached() -> dict[str, str]:
    return {port.device: port.description for port in sorted(comports())}


def open_port(name: str, profile: Profile) -> serial.Serial:
    """Always eight bits and no parity, and XON/XOFF is left to us: both depend on bit 8."""
    try:
        port = serial.serial_for_url(
            name,
            baudrate=profile.baud,
            stopbits=profile.stop_bits,
            rtscts=profile.flow == "rtscts",
            timeout=0,
            exclusive=True,
            do_not_open=True,
        )
    except (OSError, ValueError) as error:
        raise LanderError(f"cannot open {name}: {error}") from None
    try:
        port.open()
        if not _runs_at(port, profile.baud):
            port.close()
            raise ValueError
    except _SETTING_REFUSED:
        raise LanderError(
            f"{name} refuses {profile.baud} baud; choose another rate with --baud, "
            "or another adapter (an FT232R cannot go down to 110, and a PL2303 is reported to)"
        ) from None
    except OSError as error:
        raise LanderError(_explain(name, error)) from None
    return port


def _runs_at(port: serial.Serial, baud: int) -> bool:
    """A driver may settle for another speed without a word, and pyserial does not look."""
    if sys.platform == "win32" or not isinstance(port, serial.Serial):
        return True
    wanted = getattr(termios, f"B{baud}", None)
    return wanted is None or termios.tcgetattr(port.fileno())[5] == wanted


def _explain(name: str, error: OSError) -> str:
    if error.errno in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {name}; "
            "join the dialout group (sudo usermod -aG dialout $USER) and log in again"
        )
    if error.errno in (errno.EBUSY, errno.EAGAIN):
        return f"{name} is busy; close the other program that has it open"
    if "://" in name:
        return f"cannot connect to {name} ({error.__context__ or error}); is its server running?"
    problem = "does not exist" if error.errno == errno.ENOENT else "is not a working serial port"
    return f"{name} {problem}; ports attached: {', '.join(attached()) or 'none'}"
