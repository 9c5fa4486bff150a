"""`python -m tdauc`."""

import sys

from tdauc.cli import main

if __name__ == "__main__":
    sys.exit(main())
