"""The adanet command."""

import signal
import sys

from adanet import _native


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, but a command should end when its reader does.
    # -P keeps the working folder's modules out of a batch's searches.
    return _native.run_program(["adanet", *sys.argv[1:]], [sys.executable, "-P", "-m", "adanet"])


if __name__ == "__main__":
    sys.exit(main())
