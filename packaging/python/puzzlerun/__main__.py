"""`python -m puzzlerun`, for when pip has put `puzzle` in a folder that is not on PATH."""

import os
import signal
import subprocess
import sys
from importlib.metadata import files


def main() -> int:
    installed = files("puzzlerun") or []
    paths = [file.locate() for file in installed if file.name in ("puzzle", "puzzle.exe")]
    if not paths:
        print("the `puzzle` program is missing: install the wheel again", file=sys.stderr)
        return 2
    command = [str(paths[0]), *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Ctrl-C reaches the program too, which then has a report to print.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


sys.exit(main())
