"""The `dejaboard` command, which is the native program inside the package."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "bin", "dejaboard")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
