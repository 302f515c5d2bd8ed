"""Type a line of FOCAL under an interactive bash, close the window, and count the lines lost.

    uv run python -m tests.checks.closings 100
    uv run python -m tests.checks.closings 100 --terminal-app
    uv run python -m tests.checks.closings 40 --lander /another/release/bin/lander

It needs Linux or macOS. The exit status is 1 if a line was lost.
"""

import argparse
import os
import pty
import select
import shlex
import sys
import tempfile
import termios
from pathlib import Path

from tests.terminal import PATIENCE, FarEnd

LINE = "01.45 S H=60"


def kept_after_closing(command: str, terminal_app: bool, folder: Path) -> list[str]:
    """Close the window once, and return the text of each file that is left in the data folder."""
    # The shell and lander inherit one end of this pipe, so it closes when both have ended.
    ended, alive = os.pipe()
    os.set_inheritable(alive, True)
    shell, window = pty.fork()
    if not shell:
        os.chdir(folder)
        # Bash writes its history between the two hang-ups, so it gets a home in which to do so.
        settings = {
            "LANDER_HOME": str(folder),
            "PS1": "ready> ",
            "HOME": str(folder),
            "TERM": "xterm",
        }
        os.execvpe("bash", ["bash", "--norc", "--noprofile", "-i"], os.environ | settings)
    os.close(alive)
    termios.tcsetwinsize(window, (24, 80))
    user = FarEnd(window)
    try:
        user.expect("ready> ")
        if terminal_app:
            user.send(f"{command}\r")
            user.expect("K=:")
            user.send(f"\x03{LINE}\rT 6*7\r")
            user.expect("42.0")  # The screen is drawn in pieces, so this shows that the line is in.
        else:
            user.send(f"{command} focal\r")
            user.expect("\n*")
            user.send(f"{LINE}\r")
            user.expect("\n*")
    finally:
        os.close(window)
    if not select.select([ended], [], [], PATIENCE)[0]:
        sys.exit(f"lander was still running {PATIENCE} s after its window closed")
    os.close(ended)
    os.waitpid(shell, 0)
    return [path.read_text("utf-8") for path in folder.glob("programs/*")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("closings", type=int)
    parser.add_argument("--terminal-app", action="store_true", help="in place of `lander focal`")
    parser.add_argument("--lander", type=Path, help="the program to run, if not this one")
    options = parser.parse_args()
    words = [str(options.lander.absolute())] if options.lander else [sys.executable, "-m", "lander"]
    lost = untidy = 0
    for _ in range(options.closings):
        with tempfile.TemporaryDirectory() as folder:
            kept = kept_after_closing(shlex.join(words), options.terminal_app, Path(folder))
        if not any(LINE in text for text in kept):
            lost += 1
        elif len(kept) > 1:
            untidy += 1
    print(f"{options.closings} closings: {lost} lost the line, and {untidy} left a stray file.")
    sys.exit(1 if lost else 0)


if __name__ == "__main__":
    main()
