"""`python -m diagator_ui` is the `diagator` command."""

import sys

from diagator_ui.cli import main

if __name__ == "__main__":
    sys.exit(main())
