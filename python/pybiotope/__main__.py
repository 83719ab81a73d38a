"""The `biotope` command, which is also `python -m pybiotope`."""

import signal
import sys

from . import _native


def main() -> None:
    # The command answers Ctrl-C itself. Python's handler would add a traceback after it has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["biotope", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
