import sys

from irdef.cli import main

if __name__ == "__main__":
    sys.exit(main())
