"""Finding and opening serial ports, and saying what to do when that fails."""

import errno
import os
import re
import sys
from urllib.parse import urlsplit

import serial
from serial.tools.list_ports import comports

from lander import LanderError
from lander.host.profiles import FTDI_VENDOR, Profile, ftdi_can_make
from lander.terminals.connection import SocketPort, counts_its_writes

if sys.platform == "win32":
    _SETTING_REFUSED: tuple[type[Exception], ...] = (ValueError,)
else:
    import termios

    # termios.error is not an OSError, so it must be named here.
    _SETTING_REFUSED = (ValueError, termios.error)

# On Windows, pyserial puts the system's error only in its words: OSError(22, '...', None, 87).
_WINDOWS_ERROR = re.compile(r"Error\(\d+, .*, (\d+)\)")
_WINDOWS_CAUSES = {2: errno.ENOENT, 3: errno.ENOENT, 5: errno.EBUSY, 32: errno.EBUSY}


def attached() -> dict[str, str]:
    """Return the description of each serial port on this computer, by the name of its device."""
    return {port.device: port.description for port in sorted(comports())}


def check_name(name: str, profile: Profile) -> None:
    """Refuse a name that can never be a port's. A port that is only absent passes."""
    scheme = name.lower().partition("://")[0]
    if scheme in ("socket", "rfc2217"):
        try:
            usable = urlsplit(name).port and urlsplit(name).hostname
        except ValueError:
            usable = None
        if not usable:
            raise LanderError(
                f"{name} needs a host and a port from 1 to 65535: {scheme}://HOST:PORT"
            )
    _unopened(name, profile)


def open_port(name: str, profile: Profile) -> serial.SerialBase:
    check_name(name, profile)
    _check_ftdi(name, profile.baud)
    port = _unopened(name, profile)
    try:
        port.open()  # type: ignore[attr-defined]
        if not _runs_at(port, profile.baud):
            port.close()
            raise ValueError  # This is reported below, as any other refusal of the speed is.
    except _SETTING_REFUSED:
        raise _refusal(name, profile.baud) from None
    except OSError as error:
        raise _explain(name, profile.baud, error) from None
    return port


def _unopened(name: str, profile: Profile) -> serial.SerialBase:
    """Return a port with eight bits and no parity. We do parity and XON/XOFF ourselves."""
    remote = name.lower().startswith("rfc2217://")
    # Many servers never answer a request to set the control lines, and we do not need them to.
    url = f"{name}{'&' if '?' in name else '?'}ign_set_control" if remote else name
    try:
        port: serial.SerialBase
        if name.lower().startswith("socket://"):
            port = SocketPort()
            port.port = url
        else:
            port = serial.serial_for_url(url, do_not_open=True)
        port.baudrate, port.stopbits = profile.baud, profile.stop_bits
        port.rtscts, port.exclusive = profile.flow == "rtscts", True
        port.timeout = 0
        port.write_timeout = 0 if counts_its_writes(port) else None
    except (OSError, ValueError) as error:
        raise LanderError(f"cannot open {name}: {error}") from None
    return port


def _check_ftdi(name: str, baud: int) -> None:
    """Refuse a speed that an FTDI chip cannot make. Its Linux driver would pretend to."""
    device = os.path.realpath(name)
    if "://" in name:
        return
    for port in comports():
        is_ftdi = port.vid == FTDI_VENDOR and port.device in (name, device)
        if is_ftdi and not ftdi_can_make(baud, port.pid):
            raise LanderError(
                f"{name} is an FTDI adapter, whose chip cannot make {baud} baud (its slowest "
                "is 183); choose another rate with --baud, or another adapter"
            )


def _runs_at(port: serial.SerialBase, baud: int) -> bool:
    """Return whether the driver took this speed. It may settle for another without a word."""
    if sys.platform != "win32" and isinstance(port, serial.Serial):
        wanted = getattr(termios, f"B{baud}", None)
        return wanted is None or termios.tcgetattr(port.fileno())[5] == wanted
    return True


def _refusal(name: str, baud: int) -> LanderError:
    return LanderError(
        f"{name} refuses {baud} baud; choose another rate with --baud, "
        "or another adapter (a PL2303 is reported to go down to 110)"
    )


def _explain(name: str, baud: int, error: OSError) -> LanderError:
    number = error.errno
    if windows := _WINDOWS_ERROR.search(str(error)):
        # Windows opens an ordinary file too, and then fails to set its speed.
        if "configure" in str(error) and not os.path.isfile(name):  # noqa: PTH113 (Path's can raise)
            return _refusal(name, baud)
        number = _WINDOWS_CAUSES.get(int(windows[1]))
    if number in (errno.EACCES, errno.EPERM):
        return LanderError(
            f"no permission to open {name}; "
            "join the dialout group (sudo usermod -aG dialout $USER) and log in again"
        )
    if number in (errno.EBUSY, errno.EAGAIN):
        return LanderError(f"{name} is busy; close the other program that has it open")
    if "://" in name and error.__context__:
        return LanderError(
            f"cannot connect to {name} ({error.__context__}); is its server running?"
        )
    if "://" in name:
        return LanderError(f"{name} answers, but will not set up the line ({error}); try socket://")
    problem = "does not exist" if number == errno.ENOENT else "is not a working serial port"
    return LanderError(f"{name} {problem}; ports attached: {', '.join(attached()) or 'none'}")
